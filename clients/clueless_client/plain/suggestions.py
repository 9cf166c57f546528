"""The table of suggestions, with a line for each."""

from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size

from clueless.rules.rulebook import cards_of
from clueless_client.plain.dialogue import Dialogue
from clueless_client.presenter.notepad import holder_name
from clueless_client.presenter.suggestions import Asked
from clueless_client.presenter.text import capital, listed


def show_last_round(dialogue: Dialogue) -> None:
    if last := dialogue.game.suggestions.last_round():
        dialogue.say(f"The last round of {dialogue.game.words.suggestion}s (type clues for all):")
        _show(dialogue, last)


async def clues(dialogue: Dialogue, _: str) -> None:
    if asked := dialogue.game.suggestions.all:
        _show(dialogue, asked)
    else:
        dialogue.say(f"There has been no {dialogue.game.words.suggestion} yet.")


def _show(dialogue: Dialogue, asked: Sequence[Asked]) -> None:
    game, words = dialogue.game, dialogue.game.words

    def row(each: Asked) -> list[str]:
        passed = listed(holder_name(game, seat) for seat in each.passed)
        card = words.short(each.shown) if each.shown else "one"
        answers = [
            f"{passed} passed" if passed and not each.unanswered else "",
            f"{holder_name(game, each.answerer)} showed {card}" if each.answerer else "",
            "everyone passed" if each.unanswered else "",
        ]
        return [
            f"Turn {each.turn},",
            f"{holder_name(game, each.asker)}:",
            f"{', '.join(map(words.short, cards_of(each.cards)))}.",
            f"{capital('; '.join(filter(None, answers)) or 'no answer yet')}.",
        ]

    rows = [row(each) for each in asked]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for texts in rows:
        line = " ".join(map(set_cell_size, texts, widths)).rstrip()
        if dialogue.pictures and cell_len(line) + 2 < dialogue.terminal.width:
            dialogue.terminal.draw(f"  {line}")
        else:
            dialogue.say(f"  {' '.join(texts)}")
