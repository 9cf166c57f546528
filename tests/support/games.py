"""Plays games directly on the engine: one that a test sets up and controls, and random ones."""

import random
import tempfile
from functools import cache
from itertools import count
from pathlib import Path
from typing import NamedTuple

import pytest

from clueless import editions, rules
from clueless.editions.house_rules import HOUSE_RULES, with_house_rules
from clueless.refusal import Refused
from clueless.rules import visible
from clueless.v1.action_pb2 import Action
from clueless.v1.edition_pb2 import HouseRules, Trio
from clueless.v1.refusal_pb2 import REASON_ILLEGAL_ACTION

EXAMPLES = Path(__file__).parents[2] / "examples" / "editions"
CLASSIC_FILE = Path(editions.__file__).with_name("classic.toml")
# Between them, these change each house rule both ways, with steps and with dice.
WITH_HOUSE_RULES = {
    "classic+one-die+equal-hands+must-suggest+accuse-in-room+last-seat-wins": 4,
    "clue-less+equal-hands+must-suggest+accuse-in-room+last-seat-wins": 5,
    "big-bang+one-die+deal-all+may-suggest+accuse-anywhere+last-seat-wins": 4,
    "big-bang+accuse-in-room+last-seat-wins": 2,
}


def house_rules(*names):
    return HouseRules(**{HOUSE_RULES[name].field: HOUSE_RULES[name].value for name in names})


@cache
def rulebook(edition):
    """Returns the rulebook of a built-in edition, an example, or "crowd".

    House rules may follow the name, as in "classic+one-die".
    """
    name, *chosen = edition.split("+")
    if chosen:
        return rules.Rulebook(with_house_rules(rulebook(name).edition, house_rules(*chosen)))
    return compiled(crowd_file()) if name == "crowd" else rules.Rulebook(_offered()[name])


@cache
def _offered():
    return editions.available(EXAMPLES)


def compiled(text):
    """Returns the rulebook of an edition file with this text."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "mine.toml")
        path.write_text(text, encoding="utf-8")
        return rules.Rulebook(editions.load(path))


def crowd_file():
    """Returns the text of Classic with four more suspects, which seats ten."""
    more = 'butler = "Butler"\nnurse = "Nurse"\ndoctor = "Doctor"\njudge = "Judge"\n'
    text = CLASSIC_FILE.read_text(encoding="utf-8")
    for old, new in {
        'id = "classic"': 'id = "crowd"',
        'title = "Classic"': 'title = "Crowd"',
        "\n[weapons]": f"{more}\n[weapons]",
        "S # # # H": "S # 7 # H",
        "# . . . . . . . . %": "8 . . . . . . . . %",
        ". #\nI I I I I I . . B": ". 9\nI I I I I I . . B",
        "H # # # O": "H # 0 # O",
    }.items():
        assert text.count(old) == 1
        text = text.replace(old, new)
    return text


def trio(cards):
    """Makes a Trio from three ids in one string, such as "plum rope study"."""
    suspect, weapon, room = cards.split()
    return Trio(suspect=suspect, weapon=weapon, room=room)


def action(kind, value=None):
    if kind in ("suggest", "accuse"):
        value = trio(value)
    return Action(**{kind: Action.Plain() if value is None else value})


def kinds(events):
    return [event.WhichOneof("kind") for event in events]


def of_kind(events, kind):
    return [getattr(event, kind) for event in events if event.HasField(kind)]


class Game:
    """In this game the first seat named plays first, unless the edition fixes the order."""

    def __init__(self, edition, seats, *, deck=True):
        self.book = rulebook(edition)
        seats = seats.split()
        for seed in count():
            self.state, self.events = rules.deal(self.book, seats, b"%d" % seed, deck=deck)
            if not of_kind(self.events, "rolled") or self.position.turn.seat == seats[0]:
                break

    @property
    def position(self):
        return self.state.position

    @property
    def legal(self):
        return self.state.legal

    @property
    def offered(self):
        """Returns the kinds of action that the prompted seat may take."""
        return {field.name for field, _ in self.legal.ListFields()}

    @property
    def waiting_for(self):
        return self.position.prompt.seat, self.position.prompt.phase

    def seat(self, character):
        return next(seat for seat in self.position.seats if seat.character == character)

    def hand(self, character):
        return next(list(hand.cards) for hand in self.state.deal.hands if hand.seat == character)

    def told(self, kind, to=""):
        """Returns the last command's events of one kind that a seat, or a spectator, may see."""
        return of_kind(visible(self.events, to), kind)

    # These methods set a position up, ignoring the rules.

    def lay(self, envelope, *, face_up="", face_down="", **hands):
        """Puts these cards in these places. The other cards fill the gaps."""
        deal = self.state.deal
        deal.envelope.CopyFrom(trio(envelope))
        piles = [(hand.cards, hands.get(hand.seat, "")) for hand in deal.hands]
        piles += [(deal.face_up, face_up), (deal.face_down, face_down)]
        placed = " ".join([envelope, *(wanted for _, wanted in piles)]).split()
        spare = [card for card in self.book.cards if card not in placed]
        for pile, wanted in piles:
            cards = wanted.split()
            pile[:] = cards + [spare.pop() for _ in range(len(pile) - len(cards))]
        assert not spare
        self.position.face_up[:] = deal.face_up
        return self._reconsider()

    def put(self, **places):
        """Puts tokens in places, as if they had been there when the turn began."""
        self.position.tokens.update(places)
        self.position.turn.began_at = self.position.tokens[self.position.turn.seat]
        return self._reconsider()

    def roll(self, total):
        """Rolls, and then replaces the result."""
        self.do("roll")
        self.position.turn.roll = total
        return self._reconsider()

    def stack(self, effect, room=""):
        """Brings a card to the top of the deck."""
        cards, pile = self.book.edition.deck, self.state.deck
        index = next(i for i in pile if (cards[i].effect, cards[i].room) == (effect, room))
        pile.remove(index)
        pile.append(index)
        return self

    def _reconsider(self):
        self.legal.CopyFrom(rules.legal_actions(self.book, self.state))
        return self

    # These methods play by the rules.

    def do(self, kind, value=None):
        """The prompted seat acts."""
        return self.run(rules.act, self.position.prompt.seat, action(kind, value))

    def run(self, command, *arguments):
        self.state, self.events = command(self.book, self.state, *arguments)
        return self

    def enter(self, room):
        """Walks into a room from just outside its door."""
        self.put(**{self.position.turn.seat: self.book.exits[room][0]})
        return (self.roll(2) if self.book.dice else self).do("move", room)

    def skip_to(self, character):
        """Lets clocks run out until this seat's next turn."""
        turn = self.position.turn.number
        while self.position.turn.seat != character or self.position.turn.number == turn:
            self.run(rules.time_out)
        return self

    def refusal(self, kind, value=None, *, seat=None, reason=REASON_ILLEGAL_ACTION):
        """Returns the sentence with which an action is refused."""
        seat = self.position.prompt.seat if seat is None else seat
        with pytest.raises(Refused) as refused:
            rules.act(self.book, self.state, seat, action(kind, value))
        assert refused.value.reason == reason
        return refused.value.message


class Command(NamedTuple):
    function: object
    arguments: tuple = ()

    def __call__(self, book, state):
        return self.function(book, state, *self.arguments)


def random_action(book, state, rng, rashness):
    """Picks a legal action, favouring eventful ones. `rashness` sets how often it accuses."""
    legal = state.legal
    if legal.accuse and rng.random() < rashness:
        guess = Trio(
            suspect=rng.choice(book.suspects),
            weapon=rng.choice(book.weapons),
            room=rng.choice(book.rooms),
        )
        return Action(accuse=state.deal.envelope if rng.random() < 0.2 else guess)
    offered = {field.name: value for field, value in legal.ListFields() if field.name != "accuse"}
    weights = {"suggest": 8, "draw": 8, "move": 3, "roll": 5}
    (kind,) = rng.choices(list(offered), [weights.get(kind, 1) for kind in offered])
    if offered[kind] is True:
        return action(kind)
    choices = list(offered[kind])
    if kind == "move":
        notable = [p for p in choices if p not in book.squares or p in book.draw_spaces]
        choices = notable if notable and rng.random() < 0.8 else choices
    choice = rng.choice(choices)
    if kind == "suggest":
        choice = f"{rng.choice(book.suspects)} {rng.choice(book.weapons)} {choice}"
    return action(kind, choice)


def random_command(book, state, rng, rashness=0.02):
    """Picks an action or, less often, a timeout, a resignation or an answer by the server."""
    luck = rng.random()
    if luck < 0.04:
        return Command(rules.time_out)
    if luck < 0.04 + rashness / 3:
        staying = [seat.character for seat in state.position.seats if not seat.resigned]
        return Command(rules.resign, (rng.choice(staying),))
    if luck > 0.85 and state.legal.show:
        return Command(rules.answer_for)
    seat = state.position.prompt.seat
    return Command(rules.act, (seat, random_action(book, state, rng, rashness)))


class History(NamedTuple):
    """`steps[0]` is the deal, and `commands[n]` led from `steps[n]` to `steps[n + 1]`."""

    book: rules.Rulebook
    seats: list
    seed: bytes
    deck: bool
    commands: list
    steps: list

    @property
    def events(self):
        return [event for step in self.steps for event in step.events]


def random_game(book, seats, seed, *, deck=True, limit=400, rashness=0.02):
    """Plays to the end, or for `limit` commands. `seats` is a number, or the characters."""
    rng = random.Random(f"{book.edition.id} {seats} {seed}")
    seats = rng.sample(book.suspects, seats) if isinstance(seats, int) else seats
    key = rng.randbytes(32)
    commands, steps = [], [rules.deal(book, seats, key, deck=deck)]
    while len(commands) < limit and not steps[-1].state.position.HasField("ending"):
        commands.append(random_command(book, steps[-1].state, rng, rashness))
        steps.append(commands[-1](book, steps[-1].state))
    return History(book, seats, key, deck, commands, steps)


def every_setting():
    """Returns pytest parameters for each edition and number of seats, with and without its deck.

    Some tables with house rules follow.
    """
    usual = [
        pytest.param(name, seats, deck, id=f"{name}-{seats}{'' if deck else '-no-deck'}")
        for name in _offered()
        for seats in range(2, rulebook(name).max_seats + 1)
        for deck in ((True, False) if rulebook(name).edition.deck else (True,))
    ]
    return usual + [
        pytest.param(name, seats, True, id=f"{name}-{seats}")
        for name, seats in WITH_HOUSE_RULES.items()
    ]
