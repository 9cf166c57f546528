"""Plays the steps that need no thought, for a player who has asked for that.

The others learn nothing from it. The choice stays on this computer, the action is the one that a
key would send, and neither it nor the pause before it depends on any card.
"""

import asyncio
import contextlib
import random
from collections.abc import Callable

from clueless.refusal import Refused
from clueless.v1.action_pb2 import Action
from clueless.v1.edition_pb2 import PLACE_KIND_START
from clueless_client.connection.profile import Profile
from clueless_client.presenter.followed import FollowedGame

# The pause varies like a person's, and leaves time to begin an accusation.
PAUSE_SECONDS = (1.0, 2.5)


def routine_action(game: FollowedGame) -> Action | None:
    """Returns the only way off a starting square, or the end of a turn in a hallway."""
    if not game.must_act:
        return None
    legal, position = game.view.legal, game.view.position
    here = game.book.places[position.tokens[game.view.seat]]
    choices = {field.name for field, _ in legal.ListFields()} - {"accuse", "end_turn"}
    if here.kind == PLACE_KIND_START and choices == {"move"} and len(legal.move) == 1:
        return Action(move=legal.move[0])
    # A card that was drawn may have told the player something to think about.
    idle = legal.end_turn and not choices and not position.turn.drawn
    return Action(end_turn=Action.Plain()) if idle and here.id in game.book.squares else None


class Routine:
    def __init__(self, game: FollowedGame, profile: Profile) -> None:
        self._game = game
        self._profile = profile
        self.enabled = profile.read().end_idle_turns

    def enable(self, enabled: bool) -> None:
        with self._profile.edit() as saved:
            saved.end_idle_turns = self.enabled = enabled

    @property
    def notice(self) -> str:
        """Says what is about to be done for the player, or is empty if nothing is."""
        action = routine_action(self._game) if self.enabled else None
        if action is None:
            return ""
        unless = ", unless you accuse" if self._game.view.legal.accuse else ""
        return f"{'You move' if action.move else 'Your turn ends'} in a moment{unless}."

    async def run(self, is_busy: Callable[[], object]) -> None:
        """Plays until it is cancelled. It holds back while the player is busy, as in a dialog."""
        game = self._game
        # The front end meets and reports any failure of the stream.
        with contextlib.suppress(Refused, OSError):
            while True:
                await game.until(lambda: routine_action(game) is not None)
                prompt = game.view.position.prompt.id
                await asyncio.sleep(random.uniform(*PAUSE_SECONDS))
                action = routine_action(game) if prompt == game.view.position.prompt.id else None
                if action is not None and self.enabled and not is_busy():
                    # A teammate or the clock may get there first.
                    with contextlib.suppress(Refused):
                        await game.act(action, prompt)
