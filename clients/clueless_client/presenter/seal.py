"""Checks a finished game's cards against the hash that was published at the deal."""

from typing import NamedTuple

from clueless.detective import check_seal
from clueless.v1.position_pb2 import Deal
from clueless_client.presenter.followed import FollowedGame
from clueless_client.presenter.text import clean


class SealReport(NamedTuple):
    deal: Deal
    holds: bool
    text: str


def seal_report(game: FollowedGame) -> SealReport | None:
    """Returns None if the viewer was not shown the deal, as a spectator is not."""
    deal = next((event.unsealed for event in game.events if event.HasField("unsealed")), None)
    if deal is None:
        return None
    if faults := check_seal(game.events, name=game.words.name):
        warning = "THE SEAL DOES NOT HOLD. This game may have been tampered with."
        return SealReport(deal, False, "\n".join([warning, *map(clean, faults)]))
    holds = "The seal holds: these are the cards as dealt, and every answer was true."
    return SealReport(deal, True, holds)
