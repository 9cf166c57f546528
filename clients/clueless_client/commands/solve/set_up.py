"""Asks who is playing and what was dealt, and writes the answers as the notes' headings."""

from clueless import editions
from clueless.companion.cards import KINDS
from clueless.companion.errors import BadNotes, FaceUpMissing
from clueless.companion.solution import Solution
from clueless.companion.text_notes import heading_of, read_text
from clueless.v1.edition_pb2 import Edition
from clueless_client.commands.shared.asking import ask
from clueless_client.commands.shared.running import say

_QUESTIONS = {
    "players": ("players", "Who is playing, in turn order? For example: Ann, Bo, Cy"),
    "face_up": ("face up", "Which cards lie face up?"),
    "viewer": ("me", "Which of them are you? Press Enter if you are only watching."),
    "hand": ("hand", "Which cards do you hold?"),
}


def set_up(edition: Edition) -> list[str] | None:
    """Returns the first lines of the notes, or None if the player leaves first."""
    lines: dict[str, str] = {}
    wanted = ["players", "viewer", "hand"]
    while wanted:
        heading, question = _QUESTIONS[wanted[0]]
        say(question)
        if (typed := ask(f"{heading}: ")) is None or typed.lower() == "quit":
            return None
        if not typed.partition("#")[0]:
            wanted = [] if wanted[0] == "viewer" and not typed else wanted
            continue
        # Any heading will do as an answer, so that notes can be pasted and sizes given.
        key = heading_of(typed) or wanted[0]
        tried = lines | {key: typed if heading_of(typed) else f"{heading}: {typed}"}
        try:
            notes = read_text("\n".join(_with_cards(tried, edition)), edition)
            if key == "hand":
                Solution(notes)
        except FaceUpMissing as missing:
            if key == "face_up":
                say(missing.cause)
                continue
            wanted.insert(0, "face_up")
        except BadNotes as bad:
            say(bad.cause)
            continue
        lines, wanted = tried, [each for each in dict.fromkeys(wanted) if each != key]
    return _with_cards(lines, edition)


def _with_cards(lines: dict[str, str], edition: Edition) -> list[str]:
    """The notes say which cards are in use, so that a restart needs no `--edition`."""
    if "edition" in lines:
        cards = {}
    elif edition in editions.builtin().values():
        cards = {"edition": f"edition: {edition.id}"}
    else:
        cards = {
            name: f"{name}: {', '.join(card.name for card in edition.cards if card.kind == kind)}"
            for name, kind in KINDS.items()
        }
    return list((cards | lines).values())
