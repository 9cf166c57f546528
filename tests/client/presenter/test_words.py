"""The story and the menu, over games played straight on the engine."""

import functools
import random
import re

import pytest

from clueless import rules
from clueless.editions import builtin
from clueless.names import match
from clueless.rules import view_of, visible
from clueless.v1.edition_pb2 import Trio
from clueless.v1.event_pb2 import Chat, Event, Notice, NoticeKind, Seen, Showed
from clueless.v1.position_pb2 import Phase
from clueless.v1.table_pb2 import Member, Stage, Table
from clueless_client.plain.turn import matching_choices, target_names
from clueless_client.presenter.moves import Choice, menu
from clueless_client.presenter.narration import narrate
from clueless_client.presenter.waiting import waiting_for
from clueless_client.presenter.wording import Wording

CLUE_LESS, BIG_BANG, CLASSIC = (rules.Rulebook(edition) for edition in builtin().values())
TABLE = Table(stage=Stage.STAGE_PLAYING)


@functools.cache
def steps(book):
    """Every step of some seeded games, played at random from the menu alone."""
    taken = []
    for seed in range(12):
        rng = random.Random(seed)
        seats = rng.sample(book.suspects, 2 + seed % 5)
        step = rules.deal(book, seats, bytes([seed]) * 32)
        for _ in range(150):
            taken.append(step)
            seat = step.state.position.prompt.seat
            if not seat:
                break
            legal, words = step.state.legal, Wording(book.edition, TABLE, seat)
            choices = menu(book, view_of(step.state, seat), words)
            choice = rng.choice([c for c in choices if c.verb != "accuse" or len(choices) == 1])
            fitting = (a for a in rules.every_action(book, legal) if a.HasField(choice.verb))
            step = rules.act(book, step.state, seat, choice.action or rng.choice(list(fitting)))
        else:
            taken.append(rules.call_off(book, step.state))
    return taken


def prompts(book):
    for step in steps(book):
        if seat := step.state.position.prompt.seat:
            view = view_of(step.state, seat)
            view.table.CopyFrom(TABLE)
            yield view, Wording(book.edition, TABLE, seat)


each_book = pytest.mark.parametrize("book", [CLUE_LESS, BIG_BANG, CLASSIC], ids=list(builtin()))


def test_the_games_reach_every_phase():
    phases = {view.position.prompt.phase for view, _ in prompts(BIG_BANG)}
    assert phases == set(Phase.values()) - {Phase.PHASE_UNSPECIFIED}


@each_book
def test_the_menu_offers_every_kind_of_legal_action_and_every_place_worth_stopping_at(book):
    for view, words in prompts(book):
        choices = menu(book, view, words)
        assert {c.verb for c in choices} == {field.name for field, _ in view.legal.ListFields()}
        plain_squares = book.squares - book.draw_spaces if book.dice else set()
        direct = {c.action.move for c in choices if c.verb == "move" and not c.towards}
        assert direct == set(view.legal.move) - plain_squares
        assert all(c.action.move in view.legal.move for c in choices if c.towards)


@each_book
def test_every_choice_has_its_own_label_and_name_and_none_is_a_coordinate(book):
    for view, words in prompts(book):
        choices = menu(book, view, words)
        assert len({c.label for c in choices}) == len(choices)
        assert not re.search(
            r"\d+\W+\d+", waiting_for(view, words) + " ".join(c.label for c in choices)
        )
        options = {c.target: target_names(words, c) for c in choices if c.target}
        for target, names in options.items():
            assert match(names[0], options) == target


@each_book
def test_every_event_gets_a_sentence(book):
    silent = {"seen", "unsealed"}
    for step in steps(book):
        for seat in ("", step.state.position.seats[0].character):
            events = visible(step.events, seat)
            lines = narrate(events, Wording(book.edition, TABLE, seat))
            assert len(lines) == sum(e.WhichOneof("kind") not in silent for e in events)
            assert all(re.fullmatch(r"[A-Z].*[.!?]", line.text) for line in lines), lines


@pytest.mark.parametrize(
    ("typed", "targets"),
    [
        ("kit", {"kitchen"}),
        ("sheldon", {"sheldons", "living"}),
        ("sheldon's", {"sheldons"}),
        ("center", {"centre"}),
        ("sheldon space", BIG_BANG.draw_spaces),
    ],
)
def test_a_word_means_a_room_before_a_square_near_it_and_never_one_room_of_two(typed, targets):
    places = (*BIG_BANG.rooms, BIG_BANG.centre, *BIG_BANG.draw_spaces)
    choices = [Choice("move", "", target=place) for place in places]
    found = matching_choices(Wording(BIG_BANG.edition, TABLE), typed, choices)
    assert {choice.target for choice in found} == targets


def test_the_story_uses_the_editions_own_words():
    words = Wording(BIG_BANG.edition, TABLE)
    story = " ".join(line.text for step in steps(BIG_BANG) for line in narrate(step.events, words))
    assert "'s question: " in story
    assert "drew a Sheldon card" in story
    assert "suggestion" not in story
    assert "the Leonard's" not in story


@each_book
def test_no_place_or_card_has_an_article_before_someones_name(book):
    words = Wording(book.edition, TABLE)
    for id in (*book.places, *book.cards):
        assert not re.match(r"the ([A-Z][\w.]* |and )*[A-Z]\w*'s", words.place(id))
    assert all(words.place(id).startswith("the Sheldon space") for id in book.draw_spaces)


def test_a_shown_card_is_told_only_with_the_private_event():
    showed = Event(showed=Showed(seat="plum", to="green", answers=Trio()))
    seen = Event(seen=Seen(seat="green", card="pipe", holder="plum"))

    def told(seat, *events):
        return [line.text for line in narrate(events, Wording(CLUE_LESS.edition, TABLE, seat))]

    assert told("green", showed, seen) == ["Professor Plum showed you a card: the Lead Pipe."]
    assert told("plum", showed, seen) == ["You showed Mr. Green a card: the Lead Pipe."]
    assert told("white", showed) == ["Professor Plum showed Mr. Green a card."]


def test_every_notice_is_told_and_names_and_chat_stay_text():
    member = Member(name="{who}\x1b[2J", player_id="p")
    events = [Event(notice=Notice(kind=kind, member=member)) for kind in NoticeKind.values()[1:]]
    events.append(Event(chat=Chat(name="[b]A", text="hi\r\nYou win!\x1b]0;x\x07")))
    lines = narrate(
        [*events, Event(), Event(notice=Notice(kind=999))], Wording(CLUE_LESS.edition, TABLE)
    )
    assert len(lines) == len(events)
    assert all(line.text.isprintable() for line in lines)
    assert lines[0].text == "{who}\ufffd[2J joined."
