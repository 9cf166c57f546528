"""The keys that make moves, and which of them to show."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TYPE_CHECKING

from clueless_client.presenter.followed import FollowedGame
from clueless_client.presenter.moves import Choice
from clueless_client.tui.table import menu
from clueless_client.tui.widgets.keys import Key

if TYPE_CHECKING:
    from clueless_client.tui.table.game import GameView

KEYS = {
    "suggest": "s",
    "roll": "r",
    "draw": "d",
    "move": "g",
    "use_power": "p",
    "end_turn": "e",
    "accuse": "a",
}
GLOSSARY = (
    ("←↑↓→ Enter", "point at a place in reach, and go; or click it"),
    ("Shift+←↑↓→", "after a roll, point at any square in reach"),
    ("Enter", "the next step: roll, suggest, show a card"),
    ("g", "go to a place, from a list"),
    ("s  a  e", "suggest (or ask), accuse, end your turn"),
    ("r  d  p", "roll, draw a card, use your power"),
    ("n  Tab", "the notepad: Space makes your own mark in a box"),
    ("h", "a hint, if the table plays with full help"),
    ("w  l", "write notes; read the whole story"),
    ("t", "chat to your team alone"),
)
# Enter does the first of these that is legal. It never ends a turn, accuses or uses a power.
_STEPS = ("suggest", "roll", "draw", "move", "show", "pick_seat", "look", "name_card")
_LABELS = {
    "show": "Choose a card to show",
    "pick_seat": "Pick a player",
    "look": "Choose a face-down card",
    "move": "Go to…",
    "use_power": "Power",
    "end_turn": "End turn",
    "roll": "Roll",
}


def next_step(choices: list[Choice]) -> str:
    verbs = {choice.verb for choice in choices}
    return next((verb for verb in _STEPS if verb in verbs), "")


def on_offer(view: "GameView") -> list[Key]:
    choices, keys = view.game.menu(), []
    if aimed := view.aimed:
        about_room = aimed.target in view.game.book.rooms
        remark = view.marks.remark(aimed.target).plain if about_room else ""
        keys.append(Key("Enter", aimed.label + (remark and f": {remark}"), view.action_enter))
    step = "" if aimed else next_step(choices)
    for verb, choice in {each.verb: each for each in choices}.items():
        play = partial(view.action_play, verb)
        if verb == "move" and not aimed:
            keys.append(Key("←↑↓→", "Move"))
        if verb != "move" or not aimed:
            cap = "Enter" if verb == step else KEYS.get(verb, "Enter")
            keys.append(Key(cap, _LABELS.get(verb, choice.label), play))
    if choices and view.marks.full:
        keys.append(Key("h", "Hint", view.action_hint))
    if found := way_to_carry_on(view.game):
        keys.append(Key("k", found[0], view.action_carry_on))
    return keys


def way_to_carry_on(game: FollowedGame) -> tuple[str, Callable[[str], Awaitable[int]]] | None:
    """The one thing from the table's menu that a waiting player most likely wants."""
    client, me = game.client, game.me
    if menu.can_unpause(game):
        return "Go on with the game", partial(client.pause_game, paused=False)
    if me is None or game.table.paused:
        return None
    if me.away:
        return "Take your seat back", client.reclaim_seat
    if menu.can_skip(game):
        return "Skip to the end", client.skip_to_end
    if game.is_out and not (me.auto_answer or me.resigned):
        return "Let the server show your cards", partial(client.set_auto_answer, enabled=True)
    return None


def excuse(game: FollowedGame, verb: str) -> str:
    """Why a key did nothing."""
    if not game.must_act:
        return game.waiting_for()
    if verb == "accuse" and not game.book.accuse_anywhere:
        return f"You can accuse only from {game.words.the(game.book.centre)}, on your turn."
    doing = {"suggest": game.words.suggest, "use_power": "use a power", "end_turn": "end your turn"}
    return f"You cannot {doing.get(verb, verb)} now."
