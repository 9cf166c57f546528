"""The table of suggestions: who asked what, who passed, and who showed a card."""

from collections.abc import Sequence

from rich.style import Style
from rich.text import Text

from clueless.rules.rulebook import cards_of
from clueless_client.presenter.notepad import HAS, LACKS, player_name
from clueless_client.presenter.suggestions import Asked
from clueless_client.tui import palette
from clueless_client.tui.marks import Marks
from clueless_client.tui.widgets.page import Page

# From this width on, a row also gives its turn and the asker's player.
_ROOMY = 70
_MOST_PASSES = 4
_SHOWN = palette.SECRET + Style(bold=True, underline=True)


class Clues(Page):
    """Shows as many of the latest suggestions as fit or, if `whole`, all of them."""

    DEFAULT_CSS = "Clues { overflow-x: hidden; }"

    def __init__(self, marks: Marks, *, whole: bool = False) -> None:
        super().__init__()
        self._marks = marks
        self._game = marks.game
        self._whole = whole

    def on_resize(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        width, height = self.size
        asked = self._game.suggestions.all
        if not asked:
            self.show_lines([Text(f"No {self._game.words.suggestion}s yet.", palette.FAINT)])
        elif height:
            # The whole table may need a scroll bar.
            rows = asked if self._whole else asked[-height:]
            following = self.is_vertical_scroll_end
            self.show_lines(self._table(rows, width - self._whole))
            if following:
                self.scroll_end(animate=False)

    def _table(self, asked: Sequence[Asked], width: int) -> list[Text]:
        roomy = width >= _ROOMY
        gap = " " * (1 + roomy)
        for between in (" ", ""):
            rows = [[*self._question(each, roomy), self._answers(each, between)] for each in asked]
            widths = [max(text.cell_len for text in column) for column in zip(*rows, strict=True)]
            if (excess := sum(widths) + len(gap) * (len(widths) - 1) - width) <= 0:
                break
        # The names give way, longest first, so that the answers are always whole.
        names = range(len(widths) - 4 - roomy, len(widths) - 1)
        for _ in range(excess):
            widths[max(names, key=widths.__getitem__)] -= 1
        return [Text(gap).join(map(palette.fitted, row, widths)) for row in rows]

    def _question(self, asked: Asked, roomy: bool) -> list[Text]:
        game, sign = self._game, self._marks.holder_sign
        cards = [
            Text(game.words.short(card), _SHOWN if card == asked.shown else "")
            for card in cards_of(asked.cards)
        ]
        asker = [Text.assemble(sign(asked.asker), ("?", palette.FAINT))]
        if roomy:
            player = Text(player_name(game, asked.asker) or "you", palette.FAINT)
            asker = [Text(f"{asked.turn:>3}", palette.FAINT), *asker, player]
        return [*asker, *cards]

    def _answers(self, asked: Asked, gap: str) -> Text:
        sign = self._marks.holder_sign
        if asked.unanswered:
            return Text(f"{LACKS} all", palette.ACCENT)
        parts = [Text(f"{LACKS}{sign(seat).plain}", palette.FAINT) for seat in asked.passed]
        if len(parts) > _MOST_PASSES and not gap:
            # Passes go round in turn order, so the first and the last say who they all were.
            parts[1:-1] = [Text("…", palette.FAINT)]
        if asked.answerer:
            parts.append(Text.assemble((HAS, palette.GOOD), sign(asked.answerer)))
        return Text(gap).join(parts)
