"""The rules of the default edition."""

import pytest

from clueless import rules
from clueless.v1.event_pb2 import WAY_CLEARED, WAY_PASSAGE, WAY_WALK, Moved
from support.games import Game, rulebook

BOOK = rulebook("clue-less")
GRID = [
    ["study", "hall", "lounge"],
    ["library", "billiard", "dining"],
    ["conservatory", "ballroom", "kitchen"],
]


@pytest.fixture
def game():
    return Game("clue-less", "scarlet mustard plum").lay("white knife kitchen")


def test_nine_rooms_in_a_grid_have_one_hallway_between_each_pair_of_neighbours():
    lines = GRID + list(zip(*GRID, strict=True))
    pairs = [(line[n], line[n + 1]) for line in lines for n in (0, 1)]
    assert list(BOOK.rooms) == [room for row in GRID for room in row]
    assert {hallway: BOOK.exits[hallway] for hallway in BOOK.squares} == {
        f"{one}-{other}": (one, other) for one, other in pairs
    }
    assert BOOK.name("study-hall") == "hallway between Study and Hall"


def test_each_token_starts_beside_its_own_hallway_and_never_returns(game):
    starts = game.position.tokens
    assert {token: BOOK.exits[place] for token, place in starts.items()} == {
        "scarlet": ("hall-lounge",),
        "mustard": ("lounge-dining",),
        "white": ("ballroom-kitchen",),
        "green": ("conservatory-ballroom",),
        "peacock": ("library-conservatory",),
        "plum": ("study-library",),
    }
    assert not any(set(exits) & set(starts.values()) for exits in BOOK.exits.values())


@pytest.mark.parametrize(
    "sizes", [[9, 9], [6, 6, 6], [5, 5, 4, 4], [4, 4, 4, 3, 3], [3, 3, 3, 3, 3, 3]]
)
def test_all_eighteen_cards_are_dealt_and_hand_sizes_are_public(sizes):
    game = Game("clue-less", " ".join(BOOK.suspects[: len(sizes)]))
    assert [len(hand.cards) for hand in game.state.deal.hands] == sizes
    assert [seat.hand_size for seat in game.told("dealt")[0].seats] == sizes


def test_turns_follow_the_suspects_order_skipping_those_not_played():
    game = Game("clue-less", "plum mustard green")
    order = [game.position.turn.seat] + [game.do("end_turn").position.turn.seat for _ in range(3)]
    assert order == ["mustard", "green", "plum", "mustard"]


@pytest.mark.parametrize(
    ("place", "moves"),
    [
        ("scarlet-start", {"hall-lounge"}),
        ("hall-lounge", {"hall", "lounge"}),
        ("hall", {"study-hall", "hall-lounge", "hall-billiard"}),
    ],
)
def test_a_seat_moves_one_space_a_turn(game, place, moves):
    assert set(game.put(scarlet=place).legal.move) == moves
    game.do("move", min(moves))
    assert game.told("moved")[0].way == WAY_WALK
    assert game.refusal("move", place) == "You have already moved this turn."


@pytest.mark.parametrize("place", ["scarlet-start", "hall-lounge", "hall"])
def test_a_seat_may_stay_put(game, place):
    assert game.put(scarlet=place).do("end_turn").position.tokens["scarlet"] == place


def test_a_hallway_holds_one_token(game):
    game.put(plum="hall-lounge")
    assert game.refusal("move", "hall-lounge") == "Someone is already in that hallway."


def test_a_room_holds_any_number_of_tokens(game):
    game.put(**dict.fromkeys(BOOK.suspects, "hall")).enter("hall")
    assert set(game.position.tokens.values()) == {"hall"}


def test_a_seat_that_is_blocked_in_can_still_accuse_suggest_or_end_its_turn():
    game = Game("clue-less", "scarlet mustard white plum")
    game.enter("hall").do("suggest", "plum rope hall").skip_to("plum")
    game.put(scarlet="study-hall", mustard="hall-lounge", white="hall-billiard")
    assert game.offered == {"accuse", "suggest", "end_turn"}


def test_the_corner_rooms_have_secret_passages(game):
    assert {room: ends for room, ends in BOOK.shortcuts.items() if ends} == {
        "study": ("kitchen",),
        "kitchen": ("study",),
        "lounge": ("conservatory",),
        "conservatory": ("lounge",),
    }
    game.put(scarlet="study").do("move", "kitchen")
    assert game.told("moved")[0].way == WAY_PASSAGE
    assert game.legal.suggest == ["kitchen"]


def test_a_seat_that_enters_a_room_may_suggest_but_need_not(game):
    assert game.enter("hall").offered == {"suggest", "accuse", "end_turn"}


def test_weapons_have_no_tokens(game):
    game.enter("hall").do("suggest", "plum rope hall")
    assert set(game.position.tokens) == set(BOOK.suspects)


def test_a_seat_may_accuse_from_anywhere_at_any_point_of_its_turn(game):
    assert game.legal.accuse
    assert game.do("move", "hall-lounge").legal.accuse
    assert game.skip_to("scarlet").do("move", "lounge").legal.accuse


def test_a_seat_that_goes_out_in_a_hallway_is_moved_to_the_first_of_its_rooms(game):
    game.put(scarlet="lounge-dining").do("accuse", "plum rope hall")
    assert game.told("moved") == [
        Moved(token="scarlet", origin="lounge-dining", destination="lounge", way=WAY_CLEARED)
    ]
    assert game.legal.move == ["lounge-dining"]


@pytest.mark.parametrize("hallway", sorted(BOOK.squares))
def test_a_resignation_frees_a_hallway_at_once(game, hallway):
    first, second = hallway.split("-")
    assert hallway not in game.put(plum=hallway, scarlet=second).legal.move
    game.run(rules.resign, "plum")
    assert game.position.tokens["plum"] == first
    assert hallway in game.legal.move
