import pytest

from bench.sparring import Bluffer, ExpertBluffer
from bench.sparring.released import ReleasedMedium, import_release
from support.bot_games import events_of, games
from support.games import rulebook


def test_bluffers_name_their_own_cards_and_the_released_medium_never_does():
    try:
        import_release()
    except LookupError as missing:
        pytest.skip(str(missing))
    own = {Bluffer: 0, ExpertBluffer: 0, ReleasedMedium: 0}
    seated = {}

    def seating(kind):
        def make(book, seat):
            seated[seat] = kind
            return kind(book, seat)

        return make

    for steps in games(rulebook("clue-less"), [*map(seating, own)], 3):
        hands = {hand.seat: hand.cards for hand in steps[-1].state.deal.hands}
        for asked in (e.suggested for e in events_of(steps) if e.HasField("suggested")):
            own[seated[asked.seat]] += asked.cards.weapon in hands[asked.seat]
    assert own[Bluffer] and own[ExpertBluffer] and not own[ReleasedMedium]
