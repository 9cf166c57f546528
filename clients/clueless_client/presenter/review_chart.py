"""A finished game's review, drawn to fit whatever width it is given."""

from collections.abc import Iterable, Sequence
from math import ceil, log

from rich.console import Console, ConsoleOptions, RenderResult
from rich.table import Table
from rich.text import Text

from clueless.detective import Review, SeatReview
from clueless_client.presenter.text import clean, plain_colour

# The first mark stands for a single envelope; the rest rise with the logarithm of their number.
_BARS = "·▁▂▃▄▅▆▇█"
_ASCII_BARS = "._:-=+*#@"


class ReviewChart:
    """A rich renderable: every hand, and how each seat's candidates shrank."""

    def __init__(self, review: Review) -> None:
        self._review = review
        self._book = review.book
        self._replay = review.replay

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield self._hands()
        yield Text()
        yield Text("Envelopes that each seat could not rule out, turn by turn", "bold")
        yield self._chart(options.max_width, _ASCII_BARS if options.ascii_only else _BARS)
        if not all(seat.exact for seat in self._review.seats):
            yield Text("There was too much to count at first, so the early figures may be high.")
        yield Text()
        yield Text(self._verdict())

    def _hands(self) -> Table:
        deal = self._replay.deal
        table = Table.grid(padding=(0, 2))
        table.add_column(style="bold", max_width=30, overflow="fold")
        envelope = (deal.envelope.suspect, deal.envelope.weapon, deal.envelope.room)
        rows: list[tuple[str, Sequence[str]]] = [("Envelope", envelope)]
        rows += [(self._player(seat.seat), seat.hand) for seat in self._review.seats]
        rows += [
            row for row in (("Face up", deal.face_up), ("Face down", deal.face_down)) if row[1]
        ]
        for holder, cards in rows:
            table.add_row(Text(holder), Text(self._names(cards)))
        return table

    def _chart(self, width: int, bars: str) -> Table:
        seats = self._review.seats
        labels = [Text(clean(self._book.cards[seat.seat].short_name)) for seat in seats]
        points = len(seats[0].candidates)
        room = max(width - max(label.cell_len for label in labels) - 28, 8)
        columns = min(room, points * max(1, min(3, room // points)))
        if columns > points:
            turns = [column * points // columns for column in range(columns)]
        else:
            turns = [column * (points - 1) // max(columns - 1, 1) for column in range(columns)]
        most = max(2, *(seat.candidates[0] for seat in seats))

        table = Table(box=None, padding=(0, 1), pad_edge=False, header_style="dim")
        table.add_column(no_wrap=True)
        table.add_column("Deal", justify="right")
        last = f"turn {points - 1}"
        table.add_column(last.rjust(columns), no_wrap=True)
        table.add_column("End", justify="right")
        table.add_column("Sure on", no_wrap=True)
        for label, seat in zip(labels, seats, strict=True):
            heights = (ceil(log(seat.candidates[turn], most) * (len(bars) - 1)) for turn in turns)
            line = Text("".join(bars[height] for height in heights), self._colour(seat))
            sure = "never" if seat.sure_on is None else f"turn {seat.sure_on}"
            table.add_row(label, str(seat.candidates[0]), line, str(seat.candidates[-1]), sure)
        return table

    def _verdict(self) -> str:
        position = self._replay.position
        winner = position.ending.winner
        ending = f"{self._player(winner)} won" if winner else "The game ended with no winner"
        ending += f" on turn {position.turn.number}."
        sure = {s.seat: s.sure_on for s in self._review.seats if s.sure_on is not None}
        if not sure:
            return f"{ending} Nobody could have been sure."
        first = min(sure, key=lambda seat: (sure[seat], seat != winner))
        who = self._player(first)
        return f"{ending}\nThe first who could have been sure was {who}, on turn {sure[first]}."

    def _player(self, seat: str) -> str:
        people = [member.name for member in self._replay.table.members if member.character == seat]
        character = self._book.cards[seat].short_name
        return clean(f"{character} ({', '.join(people)})" if people else character)

    def _names(self, cards: Iterable[str]) -> str:
        return clean(", ".join(map(self._book.name, cards)))

    def _colour(self, seat: SeatReview) -> str:
        return plain_colour(self._book.cards[seat.seat].colour)
