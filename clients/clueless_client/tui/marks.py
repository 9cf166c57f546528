"""Turns the notepad into signs and short remarks that fit a screen's narrow columns."""

import asyncio
from collections.abc import Sequence

from rich.text import Text

from clueless.detective import ENVELOPE, FACE_DOWN, FACE_UP, Hint, Verdict, hint
from clueless.v1.table_pb2 import Assist
from clueless_client.presenter.followed import FollowedGame
from clueless_client.presenter.notepad import (
    HAS,
    LACKS,
    crossed_off,
    has_full_help,
    holder_name,
    kinds,
    percent,
)
from clueless_client.presenter.text import clean
from clueless_client.tui import palette

OPEN, ANSWER = "·", "★"


class Marks:
    """The latest sheet, with the player's own marks. Counting is done off the event loop."""

    def __init__(self, game: FollowedGame) -> None:
        self.game = game
        self._assist = game.table.settings.assist
        self.full = has_full_help(game)
        self.sheet = game.notepad.sheet(Assist.ASSIST_SEEN if self.full else self._assist)
        self.own, self._revision = game.own_marks(), game.desk.revision
        # Reading `game.notepad` updates it, which must not happen while a thread is counting deals.
        self._lock = asyncio.Lock()

    async def catch_up(self) -> bool:
        """Brings the sheet and the player's marks up to date, and says whether they changed."""
        before = (self.sheet, self._revision)
        async with self._lock:
            notepad = self.game.notepad
            if self.full:
                self.sheet = await asyncio.to_thread(notepad.sheet, self._assist)
            else:
                self.sheet = notepad.sheet(self._assist)
        self.own, self._revision = self.game.own_marks(), self.game.desk.revision
        return (self.sheet, self._revision) != before

    async def wait_for_count(self) -> None:
        """Waits for a count that is under way."""
        async with self._lock:
            pass

    async def hint(self) -> Hint:
        async with self._lock:
            return await asyncio.to_thread(hint, self.game.notepad, self.game.view)

    async def seen_by(self, seat: str) -> set[str]:
        """Returns the player's cards that a seat has been shown, or none with manual help."""
        if self._assist == Assist.ASSIST_MANUAL:
            return set()
        async with self._lock:
            return set(self.game.notepad.given_away.get(seat, ()))

    def kinds(self) -> list[tuple[str, Sequence[str]]]:
        return kinds(self.game)

    def crossed_off(self, card: str) -> bool:
        return crossed_off(self.sheet, self.own, card)

    def is_written(self, card: str, holder: str) -> bool:
        """Says whether the notepad has put anything in a box."""
        marked = self.sheet.mark(card, holder) is not Verdict.UNKNOWN
        return marked or bool(self.sheet.showings(card, holder))

    def percent(self, card: str, holder: str = ENVELOPE) -> str:
        """Returns a box's probability without the per cent sign, or nothing if it has none."""
        chance = self.sheet.probability(card, holder)
        return "" if chance is None else str(percent(chance))

    def name(self, card: str) -> Text:
        style = palette.CROSSED_OFF if self.crossed_off(card) else palette.PLAIN
        if self.sheet.holder(card) == ENVELOPE:
            style = palette.GOOD
        return Text.assemble((self.game.words.short(card), style))

    def label(self, card: str) -> Text:
        """Puts the card's token before its name, so that the notepad is the board's legend."""
        if card not in self.game.edition.board.starts:
            return self.name(card)
        return Text.assemble(palette.token(self.game.book.cards[card]), " ", self.name(card))

    def holder_name(self, holder: str) -> str:
        return holder_name(self.game, holder)

    def holder_sign(self, holder: str) -> Text:
        """Returns a holder's sign, which is at most two columns wide."""
        signs = {ENVELOPE: ANSWER, FACE_DOWN: "dn", FACE_UP: "up"}
        if holder in signs:
            return Text.assemble((signs[holder], palette.GOOD if holder == ENVELOPE else ""))
        card = self.game.book.cards[holder]
        sign = "me" if holder == self.game.view.seat else clean(card.symbol)
        return Text.assemble((sign, palette.colour_of(card) + palette.STRONG))

    def sign(self, card: str) -> Text:
        """Returns where a card is, in two columns."""
        if holder := self.sheet.holder(card):
            return self.holder_sign(holder)
        if self.sheet.mark(card, ENVELOPE) is Verdict.NO:
            return Text(LACKS, palette.FAINT)
        if own := self._own_mark(card):
            holder, symbol = own
            sign = self.holder_sign(holder).plain if symbol == HAS else symbol
            return Text(sign, palette.OWN_MARK)
        return Text(self.percent(card)) if self.percent(card) else Text(OPEN, palette.FAINT)

    def remark(self, card: str) -> Text:
        """Returns where a card is, in a word or two, for a picker."""
        holder = self.sheet.holder(card)
        if holder == ENVELOPE:
            return Text(f"{ANSWER} answer", palette.GOOD)
        if holder:
            said = {FACE_UP: "face up", FACE_DOWN: "face down", self.game.view.seat: "yours"}
            return Text(said.get(holder) or f"{self.holder_sign(holder)} has it", palette.FAINT)
        if self.sheet.mark(card, ENVELOPE) is Verdict.NO:
            return Text("ruled out", palette.FAINT)
        parts = [Text(f"{self.percent(card)}%")] if self.percent(card) else []
        if own := self._own_mark(card):
            whose = "" if own[0] == ENVELOPE else f"{self.holder_sign(own[0])} "
            parts.append(Text(whose + own[1], palette.OWN_MARK))
        return Text(" ").join(parts)

    def _own_mark(self, card: str) -> tuple[str, str] | None:
        """Returns the player's mark in the envelope's box, or else their tick for a holder."""
        for holder in reversed(self.sheet.holders):
            symbol = self.own.get((card, holder))
            if symbol and (holder == ENVELOPE or symbol == HAS):
                return holder, clean(symbol)
        return None
