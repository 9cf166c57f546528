"""What holds in every game, over seeded random play of every edition and option."""

from functools import cache

import pytest

from clueless import rules
from clueless.refusal import Refused
from clueless.v1 import position_pb2 as pb
from clueless.v1.action_pb2 import Action, LegalActions
from clueless.v1.event_pb2 import Event
from clueless.v1.refusal_pb2 import REASON_ILLEGAL_ACTION, REASON_NOT_YOUR_TURN
from clueless.v1.stored_pb2 import GameState
from support.games import every_setting, kinds, of_kind, random_game, rulebook

each_setting = pytest.mark.parametrize(("edition", "seats", "deck"), every_setting())


@cache
def games(edition, seats, deck):
    book = rulebook(edition)
    return [
        random_game(book, seats, seed, deck=deck, limit=300, rashness=rashness)
        for seed, rashness in enumerate([0.01, 0.03, 0.1, 0.3])
    ]


def states(*setting):
    return [step.state for game in games(*setting) for step in game.steps]


@each_setting
def test_every_card_is_always_in_exactly_one_place(edition, seats, deck):
    book = rulebook(edition)
    for game in games(edition, seats, deck):
        deal = game.steps[0].state.deal
        envelope = [deal.envelope.suspect, deal.envelope.weapon, deal.envelope.room]
        held = [card for hand in deal.hands for card in hand.cards]
        assert sorted([*envelope, *held, *deal.face_up, *deal.face_down]) == sorted(book.cards)
        for state, _ in game.steps:
            assert state.deal == deal
            assert [s.hand_size for s in state.position.seats] == [len(h.cards) for h in deal.hands]
            assert len(set(state.deck)) == len(state.deck)


@each_setting
def test_someone_can_always_act_without_having_to_accuse(edition, seats, deck):
    for state in states(edition, seats, deck):
        position = state.position
        assert state.legal == rules.legal_actions(rulebook(edition), state)
        assert position.HasField("prompt") != position.HasField("ending")
        if position.HasField("prompt"):
            assert {field.name for field, _ in state.legal.ListFields()} - {"accuse"}
            seat = next(s for s in position.seats if s.character == position.prompt.seat)
            assert not seat.resigned
            assert state.legal.show or (seat.character == position.turn.seat and not seat.out)


@each_setting
def test_every_listed_action_is_accepted_and_any_other_is_refused_without_effect(
    edition, seats, deck
):
    book = rulebook(edition)
    anything = LegalActions(
        **dict.fromkeys(["roll", "accuse", "end_turn", "draw", "use_power"], True),
        **dict.fromkeys(["show", "name_card"], tuple(book.cards)),
        move=list(book.places),
        suggest=book.rooms,
        pick_seat=book.suspects,
        look=range(6),
    )
    universe = list(rules.every_action(book, anything))
    # One state for each mixture of actions on offer.
    samples = {
        (state.position.prompt.phase, *(f.name for f, _ in state.legal.ListFields())): state
        for state in states(edition, seats, deck)
        if state.position.HasField("prompt")
    }
    for state in samples.values():
        before = GameState.FromString(state.SerializeToString())
        seat = state.position.prompt.seat
        accepted = []
        for action in universe:
            try:
                rules.act(book, state, seat, action)
                accepted.append(action.SerializeToString())
            except Refused as refused:
                assert refused.reason == REASON_ILLEGAL_ACTION
                assert refused.message.endswith(".")
        listed = list(rules.every_action(book, state.legal))
        assert sorted(accepted) == sorted(action.SerializeToString() for action in listed)
        for other in set(book.suspects) - {seat}:
            with pytest.raises(Refused) as refusal:
                rules.act(book, state, other, listed[0])
            assert refusal.value.reason == REASON_NOT_YOUR_TURN
        assert state == before


@each_setting
def test_the_seed_and_the_commands_replay_a_game_and_so_does_any_snapshot(edition, seats, deck):
    for game in games(edition, seats, deck):
        book = rules.Rulebook(game.book.edition)
        step = rules.deal(book, game.seats, game.seed, deck=deck)
        assert step == game.steps[0]
        for command, expected in zip(game.commands, game.steps[1:], strict=True):
            restored = GameState.FromString(step.state.SerializeToString())
            following = command(book, restored)
            assert following == expected
            assert restored == step.state
            step = following


@each_setting
def test_the_public_events_tell_where_every_token_is(edition, seats, deck):
    for game in games(edition, seats, deck):
        tokens = dict(game.book.edition.board.starts)
        for state, events in game.steps:
            for moved in of_kind([event for event in events if event.public], "moved"):
                assert tokens[moved.token] == moved.origin
                tokens[moved.token] = moved.destination
            assert tokens == dict(state.position.tokens)
            if game.book.blocking:
                hallways = [place for place in tokens.values() if place in game.book.squares]
                assert len(set(hallways)) == len(hallways)


@each_setting
def test_no_turn_has_two_suggestions_or_two_draws(edition, seats, deck):
    for game in games(edition, seats, deck):
        for turn in " ".join(kinds(game.events)).split("turn_began"):
            assert turn.count("suggested") <= 1
            assert turn.count("drew") <= 1


@each_setting
def test_each_prompt_has_a_new_number_which_only_a_resignation_leaves_alone(edition, seats, deck):
    for game in games(edition, seats, deck):
        prompts = [step.state.position.prompt for step in game.steps]
        for command, old, new in zip(game.commands, prompts, prompts[1:], strict=False):
            if new.seat:
                assert new.id > old.id or (command.function is rules.resign and new == old)


def test_the_random_games_reach_every_phase_action_and_event():
    played = [game for setting in every_setting() for game in games(*setting.values)]
    phases = {step.state.position.prompt.phase for game in played for step in game.steps}
    assert phases == set(pb.Phase.values())
    acts = [c.arguments[1] for game in played for c in game.commands if c.function is rules.act]
    assert set(kinds(acts)) == set(Action.DESCRIPTOR.fields_by_name)
    outcomes = {game.steps[-1].state.position.ending.outcome for game in played}
    assert {pb.OUTCOME_SOLVED, pb.OUTCOME_ALL_OUT, pb.OUTCOME_LAST_SEAT} <= outcomes
    from_the_table = {"notice", "chat"}
    assert {kind for game in played for kind in kinds(game.events)} | from_the_table == {
        field.name for field in Event.DESCRIPTOR.oneofs_by_name["kind"].fields
    }
