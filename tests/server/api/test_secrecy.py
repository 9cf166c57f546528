import grpc
import pytest

from clueless.v1.stored_pb2 import GameRecord
from clueless.v1.view_pb2 import Desk
from support.games import of_kind
from support.guests import Party, events_in, lobby, redis_of, refusal_in, refused


def refusal_of_showing(guest, view, card):
    with pytest.raises(grpc.RpcError) as failure:
        guest.Act(code=view.table.code, prompt=view.position.prompt.id, action={"show": card})
    return refusal_in(failure.value).SerializeToString()


@pytest.mark.parametrize("how", ["Watch", "Play"])
def test_a_third_seat_and_a_non_player_never_get_a_shown_card(server, ann, bob, cat, stranger, how):
    code = lobby(ann, bob, cat)
    streams = {guest: guest.follow(code, how=how) for guest in (ann, bob, cat, stranger)}
    ann.StartGame(code=code)
    party = Party(code, ann, bob, cat).play_until_a_card_is_owed()
    view, shower = party.view, party.prompted
    asker = party.seats[view.position.turn.seat]
    (third,) = {ann, bob, cat} - {asker, shower}
    for outsider in (third, stranger):
        assert len({refusal_of_showing(outsider, view, card) for card in party.book.cards}) == 1
        assert not outsider.view(code).HasField("legal")

    show = party.choice(shower)
    seq = shower.Act(**show).seq
    seed = GameRecord.FromString(redis_of(server).hget(f"clueless:game:{code}", "record")).seed
    for guest, stream in streams.items():
        own = guest.view(code)
        seen = [show["action"]["show"]] if guest in (asker, shower) else []
        for updates in (stream.reach(seq).updates, guest.history(code, how=how)):
            events = events_in(updates)
            assert len(of_kind(events, "showed")) == 1
            assert [private.card for private in of_kind(events, "seen")] == seen
            assert [hand.cards for hand in of_kind(events, "hand")] == [own.hand] * bool(own.seat)
            assert all(update.view.hand in ([], own.hand) for update in updates)
            assert not any(seed in update.SerializeToString() for update in updates)
        stream.close()
    assert not stranger.view(code).hand and all(event.public for event in streams[stranger].events)


@pytest.fixture
def teams(ann, bob, cat):
    """Ann and Cat against Bob."""
    return Party.start(ann, bob, cat, edition="big-bang", teams=True)


def test_notes_and_team_chat_reach_the_team_alone(teams, ann, bob, cat, stranger):
    code, mark = teams.code, {"card": "roof", "holder": "envelope", "symbol": "!"}
    streams = {guest: guest.follow(code) for guest in (bob, cat, stranger)}
    ann.WriteNotes(code=code, marks=[mark], notes="hush-notes")
    desk = ann.SendTeamChat(code=code, text="hush-chat").desk
    assert (desk.notes, len(desk.marks), desk.team_chat[0].chat.name) == ("hush-notes", 1, "Ann")
    assert streams[cat].next("desk", lambda desk: desk.revision == 2) == desk
    assert cat.GetView(code=code).desk == desk
    with cat.follow(code, how="Play") as resumed:
        assert resumed.next("desk") == desk

    bob.WriteNotes(code=code, notes="mine")
    assert streams[bob].next("desk") == Desk(revision=1, notes="mine")
    last = ann.EndGame(code=code).seq
    for guest in (bob, stranger):
        got = [*streams[guest].reach(last).news, *guest.history(code)]
        got += [guest.GetView(code=code), guest.GetReplay(code=code)]
        assert not any(b"hush" in message.SerializeToString() for message in got)
    for stream in streams.values():
        stream.close()


def test_teammates_who_write_at_once_lose_nothing(teams, ann, cat):
    calls = [
        guest.start("WriteNotes", code=teams.code, marks=[mark])
        for guest, holder in [(ann, "envelope"), (cat, "face-down")]
        for mark in ({"card": card, "holder": holder, "symbol": "x"} for card in teams.book.cards)
    ]
    assert sorted(call.result().desk.revision for call in calls) == list(range(1, 43))
    assert len(ann.GetView(code=teams.code).desk.marks) == 42


@pytest.mark.parametrize("how", ["Watch", "Play"])
def test_whoever_has_left_sees_nothing_more_on_old_streams_too(teams, ann, bob, cat, how):
    code = teams.code
    with cat.follow(code, how=how) as old, ann.follow(code) as staying:
        left = cat.LeaveGame(code=code).seq
        ann.SendTeamChat(code=code, text="hush")
        staying.next("desk")
        Party(code, ann, bob).play_until_a_card_is_owed().step()
        last = ann.EndGame(code=code).seq
        since = old.reach(last).updates[left - 1 :]
        assert of_kind(staying.reach(last).events, "seen")
    for update in since + cat.history(code, how=how):
        assert all(event.public for event in update.events)
        assert not (update.view.seat or update.view.hand or update.view.HasField("legal"))
    assert not any(news.HasField("desk") for news in old.news)
    assert cat.GetView(code=code).desk == Desk()
    assert refused(cat.WriteNotes, code=code) == "NOT_SEATED"


def test_a_spectator_hears_the_table_but_cannot_speak_to_it(ann, bob, stranger):
    code = Party.start(ann, bob).code
    with stranger.follow(code) as stream:
        assert refused(stranger.SendChat, code=code, text="It was Plum") == "NOT_SEATED"
        stream.reach(bob.SendChat(code=code, text="привет").seq)
    assert [chat.text for chat in of_kind(stream.events, "chat")] == ["привет"]


@pytest.mark.parametrize("private", [False, True])
def test_a_replay_is_of_a_finished_game_and_a_private_one_is_for_its_players(
    ann, bob, stranger, private
):
    party = Party.start(ann, bob, private=private)
    party.play_until_a_card_is_owed().step()
    assert refused(ann.GetReplay, code=party.code) == "NOT_FINISHED"
    ann.EndGame(code=party.code)
    replay = bob.GetReplay(code=party.code).replay
    hands = {hand.seat: hand.cards for hand in replay.deal.hands}
    assert hands == {seat: guest.view(party.code).hand for seat, guest in party.seats.items()}
    assert of_kind(events_in(replay.updates), "seen") and replay.edition == party.book.edition
    if private:
        assert refused(stranger.GetReplay, code=party.code) == "NOT_SEATED"
    else:
        assert stranger.GetReplay(code=party.code).replay == replay
