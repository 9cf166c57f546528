"""Works out what a viewer may see of a player's results, and whom that player has met."""

from collections.abc import Iterable

from clueless.v1.record_pb2 import FINISH_WON, GameResult, Person, Rival

MAX_RIVALS = 10


def may_see(result: GameResult, viewer_id: str) -> bool:
    return not result.private or any(each.person.id == viewer_id for each in result.placings)


def rivals_of(player_id: str, results: Iterable[GameResult], viewer_id: str) -> list[Rival]:
    """Returns the viewer first, if the two have met, and then those met most often."""
    rivals: dict[str, Rival] = {}
    for result in results:
        if not may_see(result, viewer_id):
            continue
        won = {each.person.id: each.finish == FINISH_WON for each in result.placings}
        mine = won.pop(player_id)
        for other_id, theirs in won.items():
            rival = rivals.setdefault(other_id, Rival(person=Person(id=other_id)))
            rival.games += 1
            rival.wins += mine and not theirs
            rival.losses += theirs and not mine
    ranked = sorted(rivals.values(), key=lambda each: (each.person.id != viewer_id, -each.games))
    return ranked[:MAX_RIVALS]
