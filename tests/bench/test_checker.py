"""The chaos run's checker passes correct histories, and finds each kind of violation."""

import copy
import random

import pytest

from bench.chaos.checker import check
from bench.chaos.faults import MAIN_FAULTS, NETWORK_FAULTS
from bench.chaos.history import Acknowledgement, ClientHistory, History, Violation
from bench.chaos.run import Report, schedule
from clueless import editions
from clueless.detective import make_bot
from clueless.rules import Rulebook, view_of, visible
from clueless.table.commands import apply
from clueless.v1.event_pb2 import Event
from clueless.v1.stored_pb2 import Command, GameRecord
from clueless.v1.table_pb2 import BOT_LEVEL_EASY, STAGE_PLAYING
from support.streams import news_for

SPECTATOR = -1


def played(edition, seats, seed):
    """Plays a whole game, and gives each client what a correct server would have sent it."""
    book, rng = Rulebook(editions.builtin()[edition]), random.Random(seed)
    players = [f"player{number}" for number in range(seats)]
    clients = {player: ClientHistory(player) for player in [*players, "spectator"]}
    history = History(book, GameRecord(), [], list(clients.values()))

    def send(player, **kind):
        number = len(history.log)
        command = Command(player_id=player, name=player, request_id=f"r{number}", **kind)
        seq, history.record, entry = apply(book, history.record, command, 1000 + number)
        history.log.append(entry)
        clients[player].acknowledged.append(Acknowledgement(seq, Command(**kind)))
        for viewer, client in clients.items():
            news = news_for(history.record, entry, viewer)
            client.received.append(news.SerializeToString())

    send(players[0], open={"code": "ABCDEF", "seed": rng.randbytes(32)})
    for player in players[1:]:
        send(player, join_game={})
    send(players[0], start_game={})
    send(players[0], send_chat={"text": "Good luck"})
    owners = {member.character: member.player_id for member in history.record.table.members}
    bots, observed = {seat: make_bot(BOT_LEVEL_EASY, book, seat) for seat in owners}, 0
    while history.record.table.stage == STAGE_PLAYING:
        for entry in history.log[observed:]:
            for seat, bot in bots.items():
                for event in visible(entry.events, seat):
                    bot.observe(event)
        observed, state = len(history.log), history.record.state
        prompt = state.position.prompt
        action = bots[prompt.seat].choose(view_of(state, prompt.seat), rng)
        send(owners[prompt.seat], act={"prompt": prompt.id, "action": action})
    for seat, player in owners.items():
        once = 1, int(seat == history.record.state.position.ending.winner)
        clients[player].counts = {"record": once, "history": once}
    return history


@pytest.fixture(scope="module")
def correct_history():
    return played("clue-less", 4, seed=1)


@pytest.fixture
def history(correct_history):
    return copy_of(correct_history)


def copy_of(history):
    parts = copy.deepcopy((history.record, history.log, history.clients))
    return History(history.book, *parts)


def kinds(history):
    return {violation.kind for violation in check(history)}


def first_with(history, kind):
    return next(e for e in history.log if any(event.HasField(kind) for event in e.events))


def alter_update(client, seq, change):
    news = list(client.news())[seq - 1]
    change(news.update)
    client.received[seq - 1] = news.SerializeToString()


def outsider_to(history, event):
    seated = history.clients[:SPECTATOR]
    return next(each for each in seated if history.seat_of(each) not in event.audience)


def test_a_correct_history_passes(history):
    assert check(history) == []


def test_an_acknowledged_action_missing_from_the_log_is_lost(history):
    history.log.pop()
    assert any(kind == "lost" and "acknowledged" in what for kind, what in check(history))


def test_an_acknowledged_action_that_another_replaced_is_lost(history):
    history.clients[0].acknowledged[-1].command.act.action.move = "elsewhere"
    assert kinds(history) == {"lost"}


@pytest.mark.parametrize(("record", "kind"), [((0, 0), "lost"), ((2, 0), "duplicated")])
@pytest.mark.parametrize("place", ["record", "history"])
def test_a_result_counts_once(history, place, record, kind):
    history.clients[0].counts[place] = record
    assert kinds(history) == {kind}


def test_a_rating_or_a_standing_counts_just_the_games_that_are_for_it(history):
    history.clients[0].counts["rating"] = 1, 0
    assert kinds(history) == {"duplicated"}
    history.record.table.league = "tuesdays"
    assert any(kind == "lost" and "standing" in what for kind, what in check(history))


def test_a_hole_in_the_log_is_lost(history):
    del history.log[20]
    assert any(kind == "lost" and "log goes from" in what for kind, what in check(history))


@pytest.mark.parametrize("index", [20, -1])
def test_an_update_missing_from_a_stream_is_lost(history, index):
    del history.clients[1].received[index]
    assert kinds(history) == {"lost"}


def test_an_event_missing_from_an_update_is_lost(history):
    alter_update(history.clients[0], first_with(history, "hand").seq, lambda u: u.events.pop(1))
    assert kinds(history) == {"lost"}


def test_an_event_that_was_shown_and_not_saved_is_lost(history):
    alter_update(history.clients[0], 20, lambda update: update.events.add(public=True, passed="x"))
    assert kinds(history) == {"lost"}


def test_a_position_that_was_shown_and_not_saved_is_lost(history):
    alter_update(history.clients[0], 20, lambda u: u.view.position.tokens.update(plum="elsewhere"))
    assert kinds(history) == {"lost"}


def test_an_update_delivered_twice_is_duplicated(history):
    received = history.clients[SPECTATOR].received
    received.insert(20, received[20])
    assert kinds(history) == {"duplicated"}


@pytest.mark.parametrize("request_id", ["the same", "another"])
@pytest.mark.parametrize("event", ["chat", "moved"])
def test_a_command_applied_twice_is_duplicated(history, event, request_id):
    again = copy.deepcopy(first_with(history, event))
    again.seq = len(history.log) + 1
    if request_id == "another":
        again.command.request_id = "fresh"
    history.log.append(again)
    assert "duplicated" in kinds(history)


def test_a_snapshot_that_the_log_does_not_lead_to_has_diverged(history):
    history.record.state.steps += 1
    assert kinds(history) == {"diverged"}


def test_a_refused_command_in_the_log_has_diverged(history):
    history.clients[0].refused.append(Command(send_chat={"text": "Good luck"}))
    assert kinds(history) == {"diverged"}


def test_updates_out_of_order_have_diverged(history):
    received = history.clients[0].received
    received[20], received[21] = received[21], received[20]
    assert kinds(history) == {"diverged"}


@pytest.mark.parametrize("kind", ["hand", "seen"])
@pytest.mark.parametrize("to_spectator", [False, True])
def test_a_secret_is_leaked_even_if_the_server_calls_it_public(history, kind, to_spectator):
    entry = first_with(history, kind)
    secret = next(event for event in entry.events if event.HasField(kind))
    recipient = history.clients[SPECTATOR] if to_spectator else outsider_to(history, secret)
    secret.public = True
    alter_update(recipient, entry.seq, lambda update: update.events.append(secret))
    assert "leaked" in kinds(history)


LEAKS = {
    "another hand": lambda update, state: update.view.hand.append(state.deal.hands[0].cards[0]),
    "another's choices": lambda update, _: setattr(update.view.legal, "end_turn", True),
    "a card as face up": lambda u, state: u.view.position.face_up.append(state.deal.envelope.room),
    "the envelope": lambda u, state: u.view.position.ending.CopyFrom(state.position.ending),
    "the deal": lambda update, state: update.events.append(Event(unsealed=state.deal)),
    "the ending": lambda update, state: update.events.append(Event(ended=state.position.ending)),
    "the seed": lambda update, state: update.events.add(dealt={"seal": state.seed}),
    "the salt": lambda update, state: update.events.add(dealt={"seal": state.deal.salt}),
}


@pytest.mark.parametrize("leak", LEAKS.values(), ids=LEAKS)
def test_a_secret_in_mid_play_is_leaked(history, leak):
    alter_update(history.clients[SPECTATOR], 20, lambda update: leak(update, history.record.state))
    assert "leaked" in kinds(history)


@pytest.mark.parametrize(("seats", "kind"), [(2, "looked"), (6, "peeked")])
def test_a_look_or_a_peek_is_for_one_seat_alone(seats, kind):
    games = (played("big-bang", seats, seed) for seed in range(20))
    history = next(g for g in games if any(e.HasField(kind) for n in g.log for e in n.events))
    assert check(history) == []
    entry = first_with(history, kind)
    secret = next(event for event in entry.events if event.HasField("seen"))
    alter_update(
        outsider_to(history, secret), entry.seq, lambda update: update.events.append(secret)
    )
    assert kinds(history) == {"leaked"}


def test_a_run_passes_only_if_every_game_finished_and_nothing_was_found():
    assert Report(games=3, finished=3).passed
    assert not Report().passed
    assert not Report(games=3, finished=2).passed
    assert not Report(games=3, finished=3, violations=[Violation("leaked", "a card")]).passed
    assert not Report(games=3, finished=3, errors=["a call failed"]).passed


def test_the_seed_fixes_the_faults_and_every_kind_comes_up():
    every = MAIN_FAULTS + NETWORK_FAULTS
    planned = schedule(every, 5, random.Random(1))
    assert planned == schedule(every, 5, random.Random(1)) != schedule(every, 5, random.Random(2))
    assert set(planned[: len(every)]) == set(every)
