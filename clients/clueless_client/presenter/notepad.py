"""The parts of a notepad that both front ends show in the same way."""

from collections.abc import Mapping, Sequence

from clueless.detective import ENVELOPE, FACE_DOWN, Hint, Sheet, Verdict
from clueless.v1.edition_pb2 import Trio
from clueless.v1.table_pb2 import Assist
from clueless_client.presenter.followed import FollowedGame
from clueless_client.presenter.moves import describe
from clueless_client.presenter.text import capital, clean

HAS, LACKS = "✓", "×"
BOT = "bot"


def has_full_help(game: FollowedGame) -> bool:
    return game.table.settings.assist == Assist.ASSIST_FULL


def kinds(game: FollowedGame) -> list[tuple[str, Sequence[str]]]:
    """Lists the notepad's three sections, each as a heading and its cards."""
    book, weapons = game.book, f"{capital(game.words.weapon)}s"
    return [("Suspects", book.suspects), (weapons, book.weapons), ("Rooms", book.rooms)]


def holder_name(game: FollowedGame, holder: str) -> str:
    special = {ENVELOPE: "envelope", FACE_DOWN: "face down", game.view.seat: "you"}
    return special.get(holder) or game.words.short(holder)


def player_name(game: FollowedGame, holder: str) -> str:
    """Names whoever plays a column's seat, or returns "" if that is the viewer or nobody."""
    if any(member.bot for member in game.table.members if member.character == holder):
        return BOT
    return "" if holder == game.view.seat else game.words.players(holder)


def crossed_off(sheet: Sheet, own_marks: Mapping[tuple[str, str], str], card: str) -> bool:
    """Says whether the sheet, or else the player's own marks, rule a card out."""
    if sheet.mark(card, ENVELOPE) is not Verdict.UNKNOWN:
        return sheet.mark(card, ENVELOPE) is Verdict.NO
    ticked = any(own_marks.get((card, each)) == HAS for each in sheet.holders if each != ENVELOPE)
    return ticked or own_marks.get((card, ENVELOPE)) in (LACKS, "x", "X")


def accusation_warnings(game: FollowedGame, sheet: Sheet, cards: Trio) -> list[str]:
    return [
        f"Your notepad has crossed off {game.words.the(card)}!"
        for card in (cards.suspect, cards.weapon, cards.room)
        if crossed_off(sheet, game.own_marks(), card)
    ]


def percent(chance: float) -> int:
    """Rounds an uncertain chance to between 1 and 99, since 0 and 100 would claim certainty."""
    return min(99, max(1, round(chance * 100)))


def hint_sentence(game: FollowedGame, hint: Hint) -> str:
    advice = describe(hint.action, game.menu(), game.words)
    return clean(f"Hint: {advice}{'' if advice.endswith('?') else '.'} {hint.reason}")
