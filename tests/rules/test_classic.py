"""The rules of the dice game on the mansion's board. A square's id gives its row and its cell."""

from collections import Counter
from itertools import combinations

import pytest

from clueless import rules
from clueless.v1.event_pb2 import WAY_CLEARED, WAY_PASSAGE, WAY_PLACED, Moved
from support.games import Game, of_kind, rulebook

BOOK = rulebook("classic")
CLOCKWISE = "study hall lounge dining kitchen ballroom conservatory billiard library".split()  # noqa: SIM905
# These are the walks on the printed board, from each room to those that follow it above.
PRINTED_WALKS = [
    *(4, 17, 17, 28, 17, 20, 15, 7),
    *(8, 8, 19, 13, 20, 15, 7),
    *(4, 19, 15, 27, 22, 14),
    *(11, 7, 19, 14, 14),
    *(7, 20, 17, 23),
    *(4, 6, 12),
    *(7, 14),
    4,
]


@pytest.fixture
def game():
    return Game("classic", "scarlet mustard white plum").lay("green knife kitchen")


def test_it_has_the_cards_of_clue_less():
    usual = rulebook("clue-less").edition.cards
    assert [(c.id, c.name) for c in BOOK.edition.cards] == [(c.id, c.name) for c in usual]


def test_turns_follow_the_suspects_and_every_card_is_dealt():
    game = Game("classic", "plum white scarlet green")
    seats = [(seat.character, seat.hand_size) for seat in game.position.seats]
    assert seats == [("scarlet", 5), ("white", 5), ("green", 4), ("plum", 4)]


def test_the_rooms_have_their_doors_and_passages():
    assert Counter(door.room for door in BOOK.edition.board.doors) == {
        **dict.fromkeys(["study", "lounge", "kitchen", "conservatory"], 1),
        **dict.fromkeys(["library", "billiard", "dining"], 2),
        "hall": 3,
        "ballroom": 4,
    }
    assert BOOK.shortcuts["study"] == ("kitchen",)
    assert BOOK.shortcuts["lounge"] == ("conservatory",)
    assert sum(map(len, BOOK.shortcuts.values())) == 4


def test_every_walk_is_within_two_steps_of_the_printed_boards():
    for (one, other), printed in zip(combinations(CLOCKWISE, 2), PRINTED_WALKS, strict=True):
        assert abs(walk(one, other) - printed) <= 2, (one, other)


def walk(origin, goal):
    """Counts the steps between two rooms, through no third one."""
    ring, seen, steps = {origin}, {origin}, 0
    while goal not in ring:
        ring = {there for here in ring for there in BOOK.exits[here]} - seen
        ring -= set(BOOK.rooms) - {goal}
        seen |= ring
        steps += 1
    return steps


def test_nobody_enters_the_cellar():
    board = BOOK.edition.board
    assert (board.width, board.height) == (24, 25)
    walkable = {(cell.x, cell.y) for place in board.places for cell in place.cells}
    assert board.cellar
    assert walkable.isdisjoint((cell.x, cell.y) for cell in board.cellar)


def test_each_suspect_starts_on_a_square_of_its_own_at_the_edge(game):
    starts = {game.position.tokens[suspect] for suspect in BOOK.suspects}
    assert len(starts) == 6
    for start in starts:
        (cell,) = BOOK.places[start].cells
        assert cell.x in (0, 23) or cell.y in (1, 23)


def test_weapons_begin_in_different_rooms_at_random():
    layouts = set()
    for seed in range(20):
        state, events = rules.deal(BOOK, ["scarlet", "plum"], b"%d" % seed)
        rooms = tuple(state.position.tokens[weapon] for weapon in BOOK.weapons)
        assert len(set(rooms) & set(BOOK.rooms)) == 6
        assert [(m.destination, m.way) for m in of_kind(events, "moved")] == [
            (room, WAY_PLACED) for room in rooms
        ]
        layouts.add(rooms)
    assert len(layouts) > 15


def test_a_weapon_follows_a_suggestion(game):
    game.put(rope="study").enter("lounge").do("suggest", "green rope lounge")
    assert game.position.tokens["rope"] == game.position.tokens["green"] == "lounge"


def test_a_seat_rolls_two_dice_and_must_move(game):
    assert game.offered == {"roll", "accuse"}
    assert game.refusal("end_turn") == "You must move before you end your turn."
    (rolled,) = game.do("roll").told("rolled")
    assert len(rolled.dice) == 2
    assert game.position.turn.roll == sum(rolled.dice)
    assert game.offered == {"move", "accuse"}


def test_a_move_uses_the_whole_roll_with_no_diagonal_and_no_square_twice(game):
    game.put(scarlet="r16c12").roll(2)
    assert set(game.legal.move) == {"r16c10", "r16c14", "r15c11", "r15c13", "r17c11", "r17c13"}
    assert game.refusal("move", "r16c12") == "A roll of 2 cannot end there."


def test_a_token_cannot_be_landed_on_or_passed(game):
    game.put(scarlet="r2c8", mustard="r3c8", white="r4c9").roll(3)
    assert list(game.legal.move) == ["r3c9"]
    assert game.refusal("move", "r4c9") == "Someone is already on that square."


def test_a_seat_that_cannot_use_its_whole_roll_goes_as_far_as_it_can(game):
    game.put(scarlet="r2c8", mustard="r4c8", white="r4c9").roll(12)
    assert set(game.legal.move) == {"r2c9", "r3c8"}


def test_a_room_needs_no_exact_roll_and_ends_the_move(game):
    game.put(scarlet="r6c6").roll(12).do("move", "study")
    assert game.offered == {"suggest", "accuse", "end_turn"}


def test_a_room_is_no_short_cut(game):
    assert "r20c17" not in game.put(scarlet="r20c8").roll(2).legal.move


def test_a_door_is_not_a_square(game):
    assert "hall" in game.put(scarlet="r6c8").roll(2).legal.move


def test_a_token_outside_a_door_shuts_it_from_both_sides(game):
    game.put(scarlet="r6c5", mustard="r6c6").roll(12)
    assert "study" not in game.legal.move
    game.skip_to("scarlet").put(scarlet="study")
    assert game.refusal("roll") == "Every way out is blocked."


def test_another_door_of_the_room_can_still_be_used(game):
    game.put(scarlet="billiard", mustard="r13c3").roll(2)
    assert set(game.legal.move) == {"r15c7", "r17c7", "r16c8"}


def test_nobody_goes_back_into_the_room_that_they_left(game):
    game.put(scarlet="hall").roll(12)
    assert "hall" not in game.legal.move
    assert "left this turn" in game.refusal("move", "hall")


def test_a_passage_is_taken_instead_of_rolling(game):
    game.put(scarlet="study").do("move", "kitchen")
    assert game.told("moved")[0].way == WAY_PASSAGE
    assert game.offered == {"suggest", "accuse", "end_turn"}


def test_a_seat_that_was_brought_to_a_room_may_suggest_instead_of_rolling(game):
    game.enter("hall").do("suggest", "mustard knife hall").skip_to("mustard")
    assert game.offered == {"suggest", "roll", "accuse"}
    assert "suggest" not in game.do("roll").offered


def test_a_seat_that_cannot_move_may_accuse_or_end_its_turn(game):
    game.put(scarlet="billiard", mustard="r13c3", white="r16c7")
    assert game.offered == {"accuse", "end_turn"}


def test_a_seat_that_is_shut_in_need_not_take_the_passage(game):
    assert game.put(scarlet="study", mustard="r6c6").offered == {"move", "accuse", "end_turn"}


def test_a_seat_that_is_out_at_a_door_is_moved_into_the_room(game):
    game.put(scarlet="r6c6").do("accuse", "plum rope hall")
    assert game.told("moved") == [
        Moved(token="scarlet", origin="r6c6", destination="study", way=WAY_CLEARED)
    ]


def test_a_seat_that_is_out_elsewhere_stays_and_still_blocks(game):
    game.put(scarlet="r16c12", mustard="r16c10").do("accuse", "plum rope hall")
    assert not game.told("moved")
    assert "r16c12" not in game.roll(2).legal.move
    assert "r15c11" in game.legal.move


def test_an_edition_with_ten_suspects_seats_ten():
    book = rulebook("crowd")
    game = Game("crowd", " ".join(book.suspects))
    assert [seat.hand_size for seat in game.position.seats] == [3, 3, *[2] * 8]
    assert len({game.position.tokens[suspect] for suspect in book.suspects}) == 10
