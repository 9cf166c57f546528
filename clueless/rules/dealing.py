"""Sets a game up, deciding who goes first and where every card lies."""

from collections.abc import Sequence

from clueless.refusal import Refused
from clueless.rules import turns
from clueless.rules.chance import Chance
from clueless.rules.context import GameContext
from clueless.rules.moving import move_token, throw_dice
from clueless.rules.rulebook import MIN_SEATS, Rulebook
from clueless.rules.seal import seal
from clueless.v1 import refusal_pb2 as reasons
from clueless.v1.edition_pb2 import DEALING_EQUAL, TURN_ORDER_ROLL, Trio
from clueless.v1.event_pb2 import WAY_PLACED, Dealt, Rolled
from clueless.v1.position_pb2 import Deal, Hand, Position, Seat
from clueless.v1.stored_pb2 import GameState, Witness


def set_up(
    book: Rulebook, joined: Sequence[str], seed: bytes, deck: bool, in_order: bool = False
) -> GameContext:
    _check_seats(book, joined)
    chance = Chance(seed, "first turn")
    order, rolls = (list(joined), []) if in_order else _turn_order(book, joined, chance)
    cards = deal_cards(book, order, seed)
    deck = deck and bool(book.edition.deck) and not cards.face_down
    position = Position(
        seats=[Seat(character=hand.seat, hand_size=len(hand.cards)) for hand in cards.hands],
        tokens=book.edition.board.starts,
        face_up=cards.face_up,
        face_down=len(cards.face_down),
        deck_in_play=deck,
    )
    state = GameState(
        position=position,
        deal=cards,
        seed=seed,
        deck=Chance(seed, "deck").shuffled(range(len(book.edition.deck))) if deck else (),
        witnesses=[Witness() for _ in order],
    )

    game = GameContext(book, state)
    game.add_public_event().dealt.CopyFrom(
        Dealt(
            seats=position.seats,
            face_up=position.face_up,
            face_down=position.face_down,
            seal=seal(cards),
        )
    )
    for hand in cards.hands:
        game.add_private_event(hand.seat).hand.CopyFrom(hand)
    if book.edition.mechanisms.scatter_weapons:
        rooms = Chance(seed, "weapons").shuffled(book.rooms)
        for weapon, room in zip(book.weapons, rooms, strict=False):
            move_token(game, weapon, room, WAY_PLACED)
    for roll in rolls:
        game.add_public_event().rolled.CopyFrom(roll)
    turns.begin_turn(game, game.seats[0])
    return game


def deal_cards(book: Rulebook, order: Sequence[str], seed: bytes) -> Deal:
    """Fills the envelope, then lays out and deals the other cards."""
    mechanisms = book.edition.mechanisms
    chance = Chance(seed, "deal")
    suspect, weapon, room = (
        chance.pick(kind) for kind in (book.suspects, book.weapons, book.rooms)
    )
    pile = chance.shuffled([card for card in book.cards if card not in (suspect, weapon, room)])

    hidden = mechanisms.face_down_with_two_seats if len(order) == 2 else 0
    face_down, pile = pile[:hidden], pile[hidden:]
    spare = len(pile) % len(order) if mechanisms.dealing == DEALING_EQUAL else 0
    face_up, pile = pile[:spare], pile[spare:]

    def in_order(cards: list[str]) -> list[str]:
        return [card for card in book.cards if card in cards]

    return Deal(
        envelope=Trio(suspect=suspect, weapon=weapon, room=room),
        hands=[
            Hand(seat=seat, cards=in_order(pile[index :: len(order)]))
            for index, seat in enumerate(order)
        ],
        face_up=in_order(face_up),
        face_down=face_down,
        salt=Chance(seed, "salt").token(32),
    )


def _check_seats(book: Rulebook, joined: Sequence[str]) -> None:
    if len(joined) < MIN_SEATS:
        raise Refused(reasons.REASON_TOO_FEW_SEATS, "A game needs at least two seats.")
    if len(joined) > book.max_seats:
        raise Refused(reasons.REASON_GAME_FULL, f"This game has only {book.max_seats} seats.")
    if not set(joined) <= set(book.suspects):
        raise Refused(reasons.REASON_BAD_REQUEST, "This edition has no such character.")
    if len(set(joined)) < len(joined):
        raise Refused(reasons.REASON_CHARACTER_TAKEN, "Each seat needs a different character.")


def _turn_order(
    book: Rulebook, joined: Sequence[str], chance: Chance
) -> tuple[list[str], list[Rolled]]:
    """Returns the seats in turn order, and any rolls that decided who goes first."""
    if book.edition.mechanisms.turn_order != TURN_ORDER_ROLL:
        return [suspect for suspect in book.suspects if suspect in joined], []
    rolls: list[Rolled] = []
    tied = list(joined)
    while len(tied) > 1:
        thrown = [Rolled(seat=seat, dice=throw_dice(chance), for_first_turn=True) for seat in tied]
        highest = max(sum(roll.dice) for roll in thrown)
        tied = [roll.seat for roll in thrown if sum(roll.dice) == highest]
        rolls += thrown
    first = joined.index(tied[0])
    return [*joined[first:], *joined[:first]], rolls
