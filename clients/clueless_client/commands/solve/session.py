"""Takes the notes of a real table a line at a time, and says what each line settles."""

from collections.abc import Callable
from contextlib import suppress

from rich.console import Console

from clueless.companion.errors import BadNotes, ImpossibleNotes
from clueless.companion.notes import Notes
from clueless.companion.solution import Solution
from clueless.companion.text_notes import read_text
from clueless.companion.words import Words
from clueless.detective import ENVELOPE, FACE_UP
from clueless.names import card_names, fold, match_card
from clueless.v1.edition_pb2 import Edition
from clueless_client.commands.shared.asking import ask
from clueless_client.commands.shared.running import say
from clueless_client.commands.solve import page
from clueless_client.commands.solve.saved_notes import SavedNotes
from clueless_client.commands.solve.set_up import set_up
from clueless_client.problem import Problem

_HELP = """\
Type each turn as it happens. Whoever sits before the one who showed has passed.
  Bo: peacock pipe hall, Di showed       Bo accuses plum rope hall, wrong
  me: white knife lounge, Cy knife       Di has wrench
  Cy: green wrench library, nobody       Di does not have rope
You can leave the name out when the prompt has it right. The other commands:
  pad                 the notepad        list           the notes, with line numbers
  why CARD [PLAYER]   explain a box      fix N TEXT     rewrite line N
  advice [ROOM]       what to ask next   delete N       remove line N
  undo                take a change back new            begin another game
  help                this list          quit           stop; the notes are kept"""


class Session:
    def __init__(self, saved: SavedNotes, edition: Edition) -> None:
        self._saved = saved
        self._edition = edition
        self._earlier: list[list[str]] = []
        self._solved: tuple[list[str], Solution] | None = None
        self._warned: set[str] = set()
        self._commands: dict[str, Callable[[str], None]] = {
            **dict.fromkeys(("pad", "notepad"), self._pad),
            **dict.fromkeys(("advice", "hint"), self._advise),
            "why": self._why,
            "list": self._list,
            "fix": self._fix,
            "delete": self._delete,
            "undo": self._undo,
            "new": self._new,
            **dict.fromkeys(("help", "?"), lambda _: say(_HELP)),
        }

    def run(self) -> None:
        if self._saved.read():
            say(f"Carrying on with the notes in {self._saved.path}. Type new for another game.")
            self._list("")
            self._report()
        elif lines := set_up(self._edition):
            self._begin(lines)
        else:
            return
        while (line := ask(self._prompt())) is not None and line.lower() not in ("quit", "exit"):
            try:
                self._take(line)
            except Problem as problem:
                say(str(problem))
        say("The notes are kept. `clueless solve` carries on from here.")

    def _take(self, line: str) -> None:
        word, _, rest = line.partition(" ")
        command, notes = self._commands.get(word.lower()), self._readable()
        # A player may be called Pad. Their turns have more words than that command does.
        if command and not (rest and notes and fold(word) in map(fold, notes.players)):
            command(rest.strip())
        elif line:
            self._add(line, notes)

    def _prompt(self) -> str:
        notes = self._readable()
        return f"{notes.next_player if notes else ''}> "

    def _read(self, lines: list[str]) -> Notes:
        return read_text("\n".join(lines), self._edition)

    def _readable(self) -> Notes | None:
        with suppress(BadNotes):
            return self._read(self._saved.read())
        return None

    def _solution(self) -> Solution:
        lines = self._saved.read()
        if not self._solved or self._solved[0] != lines:
            self._solved = lines, Solution(self._read(lines))
        return self._solved[1]

    def _begin(self, lines: list[str]) -> None:
        self._save(lines)
        say(_HELP)
        self._report()

    def _add(self, line: str, notes: Notes | None) -> None:
        if notes and notes.next_player and _begins_with_a_card(line, notes):
            line = f"{notes.next_player}: {line}"
        lines = [*self._saved.read(), line]
        self._change(lines, len(lines))

    def _fix(self, typed: str) -> None:
        lines, (number, _, text) = self._saved.read(), typed.partition(" ")
        at = _index(number, lines)
        if not text.strip():
            raise Problem(f"Give the whole new line after the number: fix {at + 1} {lines[at]}")
        self._change([*lines[:at], text.strip(), *lines[at + 1 :]], at + 1)

    def _delete(self, typed: str) -> None:
        lines = self._saved.read()
        gone = lines.pop(_index(typed, lines))
        self._change(lines, 0, f"Deleted: {gone}")

    def _change(self, lines: list[str], number: int, done: str = "") -> None:
        """A line that contradicts the others is kept, as the mistake may be in one of those."""
        try:
            notes = self._read(lines)
        except BadNotes as bad:
            # Notes that were spoiled in an editor can be mended one line at a time.
            if number in bad.lines or self._readable() or len(lines) > len(self._saved.read()):
                raise Problem(
                    f"{bad.cause if number in bad.lines else bad} Nothing was changed."
                ) from None
        else:
            meant = (notes.in_full(each) for each in notes.entries[1:] if each.place.line == number)
            done = done or f"Line {number}: {next(meant, 'Noted.')}"
        before = self._solved[1] if self._solved else None
        self._save(lines)
        say(done or "Changed.")
        self._report(before)

    def _save(self, lines: list[str]) -> None:
        earlier = self._saved.read()
        self._saved.write(lines)
        self._earlier += [earlier] if earlier else []

    def _undo(self, _: str) -> None:
        lines, notes = self._saved.read(), self._readable()
        if self._earlier:
            restored = self._earlier.pop()
        elif notes and len(notes.entries) > 1:
            # Changes are not remembered across a restart, so this takes back the last entry.
            at = notes.entries[-1].place.line - 1
            restored = [*lines[:at], *lines[at + 1 :]]
        else:
            raise Problem("There is nothing to undo.")
        self._saved.write(restored)
        last = len(restored) == len(lines) - 1 and restored == lines[:-1]
        say(f"Took back: {lines[-1]}" if last else "Undone.")
        self._report()

    def _new(self, _: str) -> None:
        if lines := set_up(self._edition):
            self._saved.write(self._saved.read(), as_last_game=True)
            say(f"The last game's notes are in {self._saved.last_game}.")
            self._warned.clear()
            self._begin(lines)

    def _report(self, before: Solution | None = None) -> None:
        try:
            solution = self._solution()
        except BadNotes as bad:
            undo = "undo, " if isinstance(bad, ImpossibleNotes) else ""
            say(f"{bad}\nMend the notes with {undo}fix or delete. Type list to see them.")
            return
        notes, sheet = solution.notes, solution.sheet
        for warning in notes.warnings:
            if warning not in self._warned:
                say(f"Warning: {warning}")
        self._warned = set(notes.warnings)
        if before and before.cards == solution.cards:
            for card in solution.cards:
                if (holder := sheet.holder(card)) and not before.sheet.holder(card):
                    say(f"  {solution.why(card, ENVELOPE if holder == FACE_UP else holder)}")
        say(f"{page.deals(solution)} {page.envelope(solution)}".strip())
        if notes.next_player == notes.viewer:
            for line in page.advice(solution, solution.advice[:3]):
                say(line)

    def _list(self, _: str) -> None:
        for number, line in enumerate(self._saved.read(), 1):
            say(f"{number:3}  {line}")

    def _pad(self, _: str) -> None:
        for part in page.page(self._solution()):
            Console().print(part)

    def _why(self, typed: str) -> None:
        solution, words = self._solution(), Words(typed)
        card = words.name(card_names(solution.notes.book.cards.values()), "card")
        words.skip(())
        if words.left:
            me = solution.notes.viewer
            names = {each: [each, *["me"] * (each == me)] for each in solution.sheet.holders}
            say(solution.why(card, words.name(names, "player")))
        else:
            say("\n".join(page.reasons(solution, card)))

    def _advise(self, typed: str) -> None:
        solution = self._solution()
        book, advice = solution.notes.book, solution.advice
        if typed:
            room = match_card(typed, [book.cards[each] for each in book.rooms], "room")
            advice = [each for each in advice if each.cards.room == room]
        if solution.sheet.solution:
            say(f"{page.envelope(solution)} Accuse!")
        else:
            say("\n".join(page.advice(solution, advice)) or 'Advice needs "me:" and "hand:".')


def _begins_with_a_card(line: str, notes: Notes) -> bool:
    words, cards = Words(line), card_names(notes.book.cards.values())
    holders = {each: [each] for each in (*notes.holders, "me", "i")}
    named = words.exactly(holders)[0] or (words.fitting(holders)[0] and not words.exactly(cards)[0])
    return ":" not in line and not named and bool(words.fitting(cards)[0])


def _index(typed: str, lines: list[str]) -> int:
    numbers = [str(number) for number in range(1, len(lines) + 1)]
    if typed.rstrip(":.") not in numbers:
        raise Problem(f"Give a line's number, from 1 to {len(lines)}. Type list to see them.")
    return numbers.index(typed.rstrip(":."))
