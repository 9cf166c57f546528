"""The keys that make moves, and which of them to show."""

from collections.abc import Callable
from functools import partial

from clueless_client.presenter.moves import Choice
from clueless_client.tui.widgets.keys import Key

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
    ("u", "the clues: who asked what, who passed and who showed"),
    ("b", "a map of the whole board, where the board does not fit"),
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


def keys_for(choices: list[Choice], play: Callable[[str], None], *, aimed: bool) -> list[Key]:
    """Makes a key for each verb. While a move is aimed, Enter and the arrows belong to it."""
    keys = []
    step = "" if aimed else next_step(choices)
    for verb, choice in {each.verb: each for each in choices}.items():
        if verb == "move" and not aimed:
            keys.append(Key("←↑↓→", "Move"))
        if verb != "move" or not aimed:
            cap = "Enter" if verb == step else KEYS.get(verb, "Enter")
            keys.append(Key(cap, _LABELS.get(verb, choice.label), partial(play, verb)))
    return keys
