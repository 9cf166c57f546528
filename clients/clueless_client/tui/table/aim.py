"""Chooses a move by pointing at the board."""

from collections.abc import Iterable

from clueless.v1.action_pb2 import Action
from clueless_client.presenter.followed import FollowedGame
from clueless_client.presenter.moves import Choice


def choice_at(game: FollowedGame, place: str) -> Choice | None:
    """Returns the move to a place in reach, or towards a room that is not."""
    for choice in game.menu():
        if choice.verb == "move" and choice.target == place:
            return choice
    if game.must_act and place in game.view.legal.move:
        return Choice("move", f"Move to {game.words.place(place)}", Action(move=place), place)
    return None


def next_place(
    game: FollowedGame, start: str, direction: tuple[int, int], places: Iterable[str]
) -> str | None:
    """Finds the nearest of `places` within 45 degrees of a direction, or else within 90.

    Favouring what lies straight ahead would leave some places that no arrow leads to.
    """
    origin = _middle(game, start)
    ahead = []
    for place in places:
        x, y = (there - here for here, there in zip(origin, _middle(game, place), strict=True))
        along, aside = x * direction[0] + y * direction[1], abs(x * direction[1] + y * direction[0])
        if along > 0:
            ahead.append((aside > along, along + aside, aside, place))
    return min(ahead)[-1] if ahead else None


def _middle(game: FollowedGame, place: str) -> tuple[float, float]:
    cells = game.book.places[place].cells
    return sum(c.x for c in cells) / len(cells), sum(c.y for c in cells) / len(cells)
