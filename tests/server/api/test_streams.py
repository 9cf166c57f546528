import pytest

from clueless.v1 import service_pb2 as api
from support.guests import Party, lobby, reason_name, refused

both_streams = pytest.mark.parametrize("how", ["Watch", "Play"])


def story(updates):
    return [(update.seq, update.at_ms, list(update.events)) for update in updates]


@both_streams
def test_a_stream_resumes_from_any_number_with_what_was_sent_live(ann, bob, how):
    code = lobby(ann, bob)
    with bob.follow(code, how=how) as live:
        ann.StartGame(code=code)
        Party(code, ann, bob).play_until_a_card_is_owed().step()
        last = ann.EndGame(code=code).seq
        told = story(live.reach(last).updates)
    assert [seq for seq, *_ in told] == list(range(1, last + 1))
    for after in range(last + 1):
        with bob.follow(code, after, how) as resumed:
            assert story(resumed.updates) == told[after:]
            assert resumed.caught_up.seq == last and resumed.caught_up.hand


@both_streams
def test_a_backlog_holds_the_updates_that_would_have_come_one_by_one(ann, bob, how):
    code = lobby(ann, bob)
    ann.StartGame(code=code)
    Party(code, ann, bob).play_until_a_card_is_owed().step()
    ann.EndGame(code=code)
    with bob.follow(code, how=how) as singly:
        expected = story(singly.updates)
    with bob.follow(code, how=how, takes_backlogs=True) as at_once:
        backlogs = [news.backlog for news in at_once.news if news.HasField("backlog")]
        told = [*(update for each in backlogs for update in each.updates), *at_once.updates]
    assert len(backlogs) == 1 and story(told)[: len(expected)] == expected


@both_streams
def test_streams_that_open_amid_updates_miss_and_repeat_nothing(ann, stranger, how):
    code, streams = lobby(ann), []
    for _ in range(9):
        calls = [ann.start("SendChat", code=code, text="hi") for _ in range(30)]
        streams.append(stranger.follow(code, how=how))
        last = max(call.result().seq for call in calls)
        for stream in streams:
            assert [update.seq for update in stream.reach(last).updates] == list(range(1, last + 1))
    assert len(stranger.history(code, how=how)) == 271
    for stream in streams:
        stream.close()


@both_streams
def test_a_stream_of_no_game_or_from_the_future_is_refused(ann, how):
    code = lobby(ann)
    assert refused(ann.follow, "AAAAAA", how=how) == "NO_SUCH_GAME"
    assert refused(ann.follow, "", how=how) == "BAD_REQUEST"
    assert refused(ann.follow, code, 2, how) == "BAD_SEQUENCE"
    assert refused(ann.follow, code, 2**64 - 1, how) == "BAD_SEQUENCE"


def test_play_accepts_an_action_with_its_update_and_answers_the_rest(ann, bob):
    party = Party.start(ann, bob)
    mover = party.prompted
    move = party.choice(mover)
    with mover.follow(party.code, how="Play") as stream:
        stream.send(act=move | {"request_id": "one", "code": ""})
        accepted = stream.next("update", lambda update: update.request_id == "one")
        stream.send(act=move | {"request_id": "one"})
        again = stream.next("answer")
        assert (again.request_id, again.seq) == ("one", accepted.seq)
        for request_id, change, reason in [
            ("late", {}, "STALE_PROMPT"),
            ("elsewhere", {"code": "AAAAAA"}, "BAD_REQUEST"),
            ("nothing", {"prompt": move["prompt"] + 1, "action": {"look": 1}}, "ILLEGAL_ACTION"),
        ]:
            stream.send(act=move | change | {"request_id": request_id})
            answer = stream.next("answer")
            assert (answer.request_id, reason_name(answer.refusal)) == (request_id, reason)


@pytest.mark.parametrize("second", [{"act": {}}, {"watch": {}}, {}])
def test_after_its_watch_play_takes_only_actions_with_an_id(ann, second):
    with ann.follow(lobby(ann), how="Play") as stream:
        stream.send(**second)
        assert refused(stream.next, "answer") == "BAD_REQUEST"


@pytest.mark.parametrize("sent", [[], [api.PlayRequest(act={"request_id": "one"})]])
def test_play_must_begin_with_a_watch(ann, sent):
    assert refused(next, ann.stub.Play(iter(sent), **ann.options)) == "BAD_REQUEST"


def test_everyone_sees_who_is_connected(ann, bob, stranger):
    def connected(update):
        return [member.name for member in update.view.table.members if member.connected]

    code = lobby(ann, bob)
    with stranger.follow(code) as stream, ann.follow(code):
        with bob.follow(code, how="Play"):
            stream.next("update", lambda update: connected(update) == ["Ann", "Bob"])
        assert connected(stream.next("update")) == ["Ann"]


def test_a_stream_stays_open_for_chat_after_the_end(ann, bob):
    code = Party.start(ann, bob).code
    with bob.follow(code) as stream:
        ann.EndGame(code=code)
        assert stream.reach(ann.SendChat(code=code, text="gg").seq).events[-1].chat.text == "gg"
