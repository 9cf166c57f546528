"""Steps through a finished game, a turn at a time."""

from dataclasses import dataclass

from clueless.names import match
from clueless.v1.view_pb2 import Replay
from clueless_client.plain.board import board_picture
from clueless_client.plain.dialogue import numbered
from clueless_client.plain.ending import hands
from clueless_client.plain.terminal import Terminal
from clueless_client.presenter.draw_spaces import as_shown
from clueless_client.presenter.narration import Tone, narrate
from clueless_client.presenter.wording import Wording
from clueless_client.problem import Problem

_STEPS = {each: (each,) for each in ("next", "back", "board", "hands", "all", "quit")} | {
    "back": ("back", "previous")
}
_KEYS = "Enter for the next turn; or back, a turn's number, board, hands, all, quit."


@dataclass
class _Turn:
    # The tokens stand here at the end of the turn.
    tokens: dict[str, str]
    lines: list[str]


def _turns(replay: Replay, words: Wording) -> list[_Turn]:
    """Splits a replay into turns. The first item is the deal."""
    turns: list[_Turn] = []
    tokens = dict(replay.edition.board.starts)
    events = [event for update in replay.updates for event in update.events]
    starts = [index for index, event in enumerate(events) if event.HasField("turn_began")]
    for begin, end in zip([0, *starts], [*starts, len(events)], strict=True):
        part = [event for event in events[begin:end] if not event.HasField("hand")]
        tokens = tokens | {e.moved.token: e.moved.destination for e in part if e.HasField("moved")}
        lines = [line.text for line in narrate(part, words) if line.tone != Tone.TABLE]
        turns.append(_Turn(tokens, lines))
    return turns


async def show_replay(replay: Replay, terminal: Terminal | None = None) -> None:
    terminal = terminal or Terminal()
    words = Wording(as_shown(replay.edition, replay.position), replay.table)
    turns = _turns(replay, words)
    last = len(turns) - 1
    cards = "\n".join(
        [f"The envelope: {words.trio(replay.deal.envelope)}.", *hands(replay.deal, words)]
    )
    about = "; ".join(filter(None, [f"{replay.edition.title}, {last} turns", words.house_rules()]))
    terminal.say(f"Game {replay.table.code}: {about}.\n{cards}\n")
    terminal.say("\n".join([*turns[0].lines, _KEYS]))
    at = 0
    while at < last or terminal.interactive:
        line = await terminal.ask()
        if line is None:
            line = "quit" if terminal.interactive else "all"
        try:
            index = numbered(line, last)
            step = "go" if index is not None else match(line or "next", _STEPS, "step")
        except Problem as problem:
            terminal.say(str(problem))
            continue
        if step == "quit" or (step in ("next", "all") and at == last):
            return
        if step == "board":
            terminal.draw(board_picture(words.edition, turns[at].tokens))
        elif step == "hands":
            terminal.say(cards)
        else:
            first = index + 1 if index is not None else max(0, at + (-1 if step == "back" else 1))
            at = last if step == "all" else first
            terminal.say("\n\n".join("\n".join(turn.lines) for turn in turns[first : at + 1]))
