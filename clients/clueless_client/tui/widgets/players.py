"""Who is at the table."""

from rich.text import Text
from textual.geometry import Size
from textual.widget import Widget

from clueless.v1.position_pb2 import Seat
from clueless.v1.table_pb2 import Member
from clueless_client.presenter.followed import FollowedGame
from clueless_client.presenter.text import counted
from clueless_client.presenter.wording import member_name
from clueless_client.tui import palette

TURN = "▸"
_SHORTEST_NAME = 12


class Players(Widget):
    DEFAULT_CSS = "Players { height: auto; }"

    def __init__(self, game: FollowedGame, *, classes: str | None = None) -> None:
        super().__init__(classes=classes)
        self._game = game
        self._rows = self._read()

    def redraw(self) -> None:
        if (rows := self._read()) != self._rows:
            self._rows = rows
            self.refresh(layout=len(self._lines(self.size.width)) != self.size.height)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines(width))

    def render(self) -> Text:
        return Text("\n").join(self._lines(self.size.width))

    def _lines(self, width: int) -> list[Text]:
        if not self._rows:
            return []
        seats, names, facts = (
            max(t.cell_len for t in each) for each in zip(*self._rows, strict=True)
        )
        # A long name is shortened to make room for the facts, which otherwise take a second line.
        names = min(names, max(width - seats - facts - 3, _SHORTEST_NAME))
        lines = []
        for seat, name, said in self._rows:
            who = Text.assemble(palette.fitted(seat, seats), " ", palette.fitted(name, names), "  ")
            fits = who.cell_len + said.cell_len <= width
            lines += [who + said] if fits else [who, Text("    ") + said]
        return [palette.fitted(line, width) for line in lines]

    def _read(self) -> list[tuple[Text, Text, Text]]:
        game = self._game
        seats = {seat.character: seat for seat in game.view.position.seats}
        order = {character: index for index, character in enumerate(seats)}
        members = sorted(game.table.members, key=lambda m: (order.get(m.character, 0), m.team))
        return [self._row(member, seats.get(member.character)) for member in members]

    def _row(self, member: Member, seat: Seat | None) -> tuple[Text, Text, Text]:
        game = self._game
        card = game.book.cards.get(member.character)
        who = Text("-", palette.FAINT) if card is None else palette.token(card)
        if seat:
            turn = game.view.position.turn.seat == seat.character and not game.is_over
            marker = (TURN if turn else " ", palette.ACCENT)
            who = Text.assemble(marker, who, " ", game.words.short(seat.character))
        mine = member.player_id == game.player_id
        out = member.resigned or bool(seat and seat.out)
        has_power = seat and not out and game.words.power(member.character)
        facts = [
            ("you", palette.GOOD, mine),
            ("host", palette.FAINT, member.player_id == game.table.host),
            ("acting host", palette.FAINT, member.player_id == game.table.deputy),
            (f"team {member.team}", palette.CHAT, member.team),
            ("left" if member.left else "out", palette.BAD, out or member.left),
            ("offline", palette.BAD, game.is_offline(member)),
            ("bot plays", palette.ACCENT, member.away),
            (counted(seat.hand_size if seat else 0, "card"), palette.FAINT, seat),
            ("power", palette.SECRET, has_power and seat and not seat.power_used),
        ]
        said = Text(", ").join(Text(fact, style) for fact, style, holds in facts if holds)
        return who, Text.assemble((member_name(member), palette.STRONG if mine else "")), said
