"""Chance and the seal. Stored games replay only while these give the same answers."""

from collections import Counter
from hashlib import blake2b, sha256

import pytest

from clueless import rules
from clueless.rules.chance import Chance
from clueless.rules.seal import seal
from clueless.v1.position_pb2 import Deal, Hand
from support.games import Game, action, rulebook, trio


def test_a_stream_is_keyed_blake2b_of_its_purpose_and_a_counter():
    blocks = [blake2b(b"dice\0" + n.to_bytes(8), key=b"seed").digest() for n in range(2)]
    chance = Chance(b"seed", "dice")
    assert chance.token(5) + chance.token(123) == b"".join(blocks)


def test_every_order_of_a_shuffle_is_as_likely_as_any_other():
    chance = Chance(b"seed", "shuffle")
    orders = Counter("".join(chance.shuffled("abc")) for _ in range(6000))
    assert len(orders) == 6
    assert all(900 < times < 1100 for times in orders.values())


def test_a_large_range_is_not_biased_to_its_low_end():
    chance, third = Chance(b"seed", "bias"), 1 << 62
    assert 900 < sum(chance.below(3 * third) < third for _ in range(3000)) < 1100


def test_there_is_no_picking_from_nothing():
    with pytest.raises(ValueError, match="0 things"):
        Chance(b"seed", "none").pick([])


def test_a_seed_gives_the_deal_deck_and_dice_that_it_always_has():
    book = rulebook("big-bang")
    state = rules.deal(book, ["amy", "raj", "penny", "howard"], b"pinned").state
    (event,) = rules.act(book, state, state.position.prompt.seat, action("roll")).events
    assert seal(state.deal).hex()[:16] == "711d793f46b857c4"
    assert state.deck[-4:] == [9, 6, 15, 7]
    assert event.rolled.dice == [3, 2]


def test_the_seal_is_the_hash_of_the_documented_text():
    deal = Deal(
        envelope=trio("plum rope hall"),
        hands=[Hand(seat="white", cards=["knife", "study"]), Hand(seat="plum", cards=["green"])],
        face_down=["pipe"],
        salt=b"\x01\xab",
    )
    text = (
        b"clueless-seal-1\nsalt 01ab\nenvelope plum rope hall\nhand white knife study\n"
        b"hand plum green\nface-up\nface-down pipe\n"
    )
    assert seal(deal) == sha256(text).digest()


def test_the_seal_at_the_deal_matches_the_deal_unsealed_at_the_end():
    game = Game("big-bang", "amy raj")
    sealed = game.told("dealt")[0].seal
    (deal,) = game.run(rules.call_off).told("unsealed", "amy")
    assert len(deal.salt) == 32
    assert seal(deal) == sealed
