"""The coach's account of a game, and an argument's steps, as text that wraps to any width."""

from collections.abc import Iterable

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from clueless.names import card_names, match
from clueless.v1.coach_pb2 import Coaching, ProofStep
from clueless.v1.view_pb2 import Replay
from clueless_client.presenter.text import clean
from clueless_client.presenter.wording import Wording


def read_seat(typed: str, replay: Replay) -> str:
    """Returns the seat that a character's or a player's name means."""
    seats = [hand.seat for hand in replay.deal.hands]
    names = card_names(card for card in replay.edition.cards if card.id in seats)
    for member in replay.table.members:
        if member.character in names:
            names[member.character] = (*names[member.character], member.name)
    return match(typed, names, "seat")


def coaching_page(coaching: Coaching, replay: Replay) -> RenderableType:
    who = Wording(replay.edition, replay.table).who_in_full(coaching.seat)
    parts: list[RenderableType] = [Text(f"The coach, to {who}", "bold")]
    parts += [Text(clean(sentence)) for sentence in coaching.summary]
    for turn in coaching.turns:
        remarks = _hanging()
        for remark in turn.remarks:
            style = "yellow" if remark.mistake else ""
            remarks.add_row(
                Text("!" if remark.mistake else "-", style), Text(clean(remark.text), style)
            )
            if remark.steps:
                remarks.add_row("", steps_page(remark.steps))
        parts += [Text(), Text(f"Turn {turn.number}", "bold"), Padding.indent(remarks, 1)]
    return Group(*parts)


def steps_page(steps: Iterable[ProofStep]) -> RenderableType:
    page = _hanging()
    for number, step in enumerate(steps, 1):
        supposing = [Padding.indent(Text(clean(each)), 2) for each in step.supposing]
        page.add_row(f"{number}.", Group(Text(clean(step.text)), *supposing))
    return page


def numbered_page(sentences: Iterable[str]) -> RenderableType:
    return steps_page(ProofStep(text=sentence) for sentence in sentences)


def _hanging() -> Table:
    table = Table.grid(padding=(0, 1))
    table.add_column(justify="right", no_wrap=True)
    table.add_column(overflow="fold")
    return table
