"""The notepad, as sentences or as a grid, and the commands that write in it."""

from collections import defaultdict
from collections.abc import Sequence

from rich.cells import cell_len

from clueless import detective
from clueless.detective import ENVELOPE, FACE_DOWN, FACE_UP, Verdict
from clueless.editions.text_width import clipped
from clueless.names import card_names, fits, fold, match
from clueless.v1.table_pb2 import ASSIST_RECORD
from clueless_client.plain.dialogue import Dialogue
from clueless_client.presenter import commands
from clueless_client.presenter.followed import FollowedGame
from clueless_client.presenter.notepad import (
    has_full_help,
    hint_sentence,
    holder_name,
    kinds,
    percent,
    player_name,
)
from clueless_client.presenter.text import capital, clean, listed
from clueless_client.problem import Problem

_SYMBOLS = {Verdict.YES: "yes", Verdict.NO: "-", Verdict.UNKNOWN: "."}
_PLAYER_COLUMNS = 10


def current_sheet(game: FollowedGame) -> detective.Sheet:
    return game.notepad.sheet(game.table.settings.assist)


def _percent(chance: float) -> str:
    return f"{percent(chance)}%"


def remark_on(game: FollowedGame, card: str) -> str:
    """Returns what the notepad knows of a card, in brackets, or an empty string."""
    sheet = current_sheet(game)
    holder, chance = sheet.holder(card), sheet.probability(card, ENVELOPE)
    remarks = []
    if holder:
        where = {
            ENVELOPE: "in the envelope",
            FACE_UP: "face up",
            FACE_DOWN: "face down",
            game.view.seat: "your card",
        }
        remarks.append(where.get(holder) or f"{game.words.short(holder)} has it")
    elif sheet.mark(card, ENVELOPE) is Verdict.NO:
        remarks.append("ruled out")
    elif chance is not None:
        remarks.append(_percent(chance))
    remarks += [
        f"your mark for {holder_name(game, holder)}: {clean(symbol)}"
        for (marked, holder), symbol in game.own_marks().items()
        if marked == card
    ]
    return f" ({'; '.join(remarks)})" if remarks else ""


def hand_sentence(game: FollowedGame) -> str:
    return f"Your cards: {listed(game.words.name(card) for card in game.view.hand)}."


def summary(game: FollowedGame) -> list[str]:
    """Returns the hand and the notepad in a few lines."""
    sheet = current_sheet(game)
    lines = [hand_sentence(game)] if game.view.hand else []
    chances = ", with each card's chance of being in the envelope" if has_full_help(game) else ""
    lines.append(f"Your notepad{chances}:")
    for kind, cards in kinds(game):
        named = {card: f"{game.words.short(card)}{remark_on(game, card)}" for card in cards}
        off = [named.pop(card) for card in cards if sheet.mark(card, ENVELOPE) is Verdict.NO]
        lines.append(f"  {kind} left: {', '.join(named.values())}.")
        if off:
            lines.append(f"    Crossed off: {', '.join(off)}.")
    if sheet.solution:
        lines.append(f"Your notepad has the answer: {game.words.trio(sheet.solution)}.")
    if sheet.estimating:
        lines.append("There are too many deals to count, so the percentages are estimates.")
    return lines


def _grid(game: FollowedGame) -> str:
    sheet, own = current_sheet(game), game.own_marks()

    def box(card: str, holder: str) -> str:
        verdict, chance = sheet.mark(card, holder), sheet.probability(card, holder)
        open_ = verdict is Verdict.UNKNOWN
        text = _percent(chance) if open_ and chance is not None else _SYMBOLS[verdict]
        text = sheet.showings(card, holder) or text
        mark = own.get((card, holder))
        return f"{text.strip('.')}[{clean(mark)}]" if mark else text

    rows = [["", *(capital(holder_name(game, holder)) for holder in sheet.holders)]]
    rows.append(
        ["", *(clipped(player_name(game, each), _PLAYER_COLUMNS) for each in sheet.holders)]
    )
    for _, cards in kinds(game):
        for card in cards:
            crossed = "x" if sheet.mark(card, ENVELOPE) is Verdict.NO else " "
            boxes = (box(card, holder) for holder in sheet.holders)
            rows.append([f"{crossed} {game.words.short(card)}", *boxes])
    widths = [max(cell_len(text) for text in column) for column in zip(*rows, strict=True)]
    lines = [
        " ".join(
            text + " " * (width - cell_len(text)) for text, width in zip(row, widths, strict=True)
        )
        for row in rows
    ]
    key = "x crossed off; yes has it; - does not; . not known; [ ] your own mark"
    if game.table.settings.assist == ASSIST_RECORD:
        key += "\na, b, c: that player showed one of the cards with the same letter"
    return "\n".join([*(line.rstrip() for line in lines), key])


def _showings(game: FollowedGame, holder: str) -> list[list[str]]:
    """Lists the cards that share each letter in a holder's column."""
    sheet, by_letter = current_sheet(game), defaultdict(list)
    for card in game.book.cards:
        for letter in sheet.showings(card, holder):
            by_letter[letter].append(game.words.short(card))
    return [cards for _, cards in sorted(by_letter.items())]


async def show_notepad(dialogue: Dialogue, _: str) -> None:
    if dialogue.pictures:
        dialogue.terminal.draw(_grid(dialogue.game))
    else:
        sheet = current_sheet(dialogue.game)
        dialogue.say("\n".join(summary(dialogue.game)))
        for holder in (
            each for each in sheet.holders if each not in (ENVELOPE, dialogue.game.view.seat)
        ):
            lacks = [
                dialogue.game.words.short(card)
                for card in dialogue.game.book.cards
                if sheet.mark(card, holder) is Verdict.NO and not sheet.holder(card)
            ]
            name, player = holder_name(dialogue.game, holder), player_name(dialogue.game, holder)
            if lacks:
                dialogue.say(f"Not with {name}{player and f' ({player})'}: {listed(lacks)}.")
            for cards in _showings(dialogue.game, holder):
                dialogue.say(f"{name} showed {listed(cards, 'or')}.")
    if dialogue.game.desk.notes:
        dialogue.say(f"Your notes:\n{dialogue.game.desk.notes}")


async def show_hand(dialogue: Dialogue, _: str) -> None:
    dialogue.say(hand_sentence(dialogue.game))


def _box(dialogue: Dialogue, typed: str) -> tuple[str, str]:
    """Reads "CARD" or "CARD HOLDER". A card alone means its box in the envelope's column."""
    game = dialogue.game
    holders: dict[str, Sequence[str]] = {}
    for holder in current_sheet(game).holders:
        full = game.words.name(holder) if holder in game.book.cards else holder
        mine = ("me", "you") if holder == game.view.seat else ()
        holders[holder] = (full, holder, game.words.players(holder), *mine)
    cards = card_names(game.book.cards.values())
    typed = dialogue.understand(typed, (name for names in holders.values() for name in names))
    first, comma, second = typed.partition(",")
    if comma:
        return match(first, cards, "card"), match(second, holders, "column")
    words = fold(typed)
    size = next((n for n in range(len(words), 1, -1) if fits(" ".join(words[:n]), cards)), 1)
    card, rest = match(" ".join(words[:size]), cards, "card"), " ".join(words[size:])
    return card, match(rest, holders, "column") if rest else ENVELOPE


async def mark(dialogue: Dialogue, typed: str) -> None:
    where, _, symbol = typed.rpartition(" ")
    if not where or len(symbol) > 4:
        raise Problem(
            "Type mark, a card, a player if you like, and up to four characters: "
            f"mark {dialogue.game.words.short(dialogue.game.book.weapons[0]).lower()} x"
        )
    card, holder = _box(dialogue, where.rstrip(", "))
    await dialogue.game.mark(card, holder, symbol)
    dialogue.say(f"Marked: {dialogue.game.words.name(card)}{remark_on(dialogue.game, card)}.")


async def unmark(dialogue: Dialogue, typed: str) -> None:
    if not typed:
        raise Problem("Type unmark, a card and, if the mark is in their column, a player.")
    card, holder = _box(dialogue, typed)
    if (card, holder) not in dialogue.game.own_marks():
        column = holder_name(dialogue.game, holder)
        raise Problem(f"You have no mark for {dialogue.game.words.name(card)} under {column}.")
    await dialogue.game.mark(card, holder, "")
    dialogue.say("Rubbed out.")


async def note(dialogue: Dialogue, typed: str) -> None:
    notes = dialogue.game.desk.notes
    if not typed:
        dialogue.say(
            f"Your notes:\n{notes}" if notes else "You have no notes. Type note and some text."
        )
    elif fold(typed) == ("clear",):
        await dialogue.confirm("Rub out all your notes?")
        await dialogue.run(commands.WRITE_NOTES, notes, "")
        dialogue.say("Rubbed out.")
    else:
        await dialogue.run(commands.WRITE_NOTES, notes, f"{notes}\n{typed}" if notes else typed)
        dialogue.say("Noted.")


async def why(dialogue: Dialogue, typed: str) -> None:
    if not typed:
        raise Problem("Type why, a card and, for a box in their column, a player.")
    card, holder = _box(dialogue, typed)
    dialogue.say(current_sheet(dialogue.game).why(card, holder))


async def hint(dialogue: Dialogue, _: str) -> None:
    game = dialogue.game
    dialogue.say(hint_sentence(game, detective.hint(game.notepad, game.view)))
