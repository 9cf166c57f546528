"""The commands for finished games."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from clueless_client.commands import flags
from clueless_client.commands.running import connects, notify, run
from clueless_client.options import ConnectOptions
from clueless_client.problem import Problem

if TYPE_CHECKING:
    from clueless.v1.view_pb2 import Replay


@connects
def replay(
    options: ConnectOptions,
    game: Annotated[
        str,
        typer.Argument(
            metavar="CODE|FILE", show_default=False, help="A finished game, or an exported one."
        ),
    ],
    plain: flags.Plain = False,
) -> None:
    """Step through a finished game, with all cards visible."""
    from clueless_client.front_end import step_through

    step_through(run(find_replay(options, game)), plain=plain)


@connects
def export(
    options: ConnectOptions,
    code: flags.Code,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A file to write, instead of printing.")
    ] = None,
) -> None:
    """Write a finished game as JSON."""
    from clueless_client.replay_file import to_json

    async def write() -> None:
        text = to_json(await _fetch(options, code))
        if output is None:
            print(text)
            return
        try:
            output.write_text(text + "\n", encoding="utf-8")
        except OSError as error:
            raise Problem(f"Cannot write {output}: {error.strerror}.") from None
        notify(f"Wrote {output}.")

    run(write())


async def find_replay(options: ConnectOptions, code_or_file: str) -> "Replay":
    from clueless_client.connecting import tidy_code
    from clueless_client.replay_file import read_replay

    code = tidy_code(code_or_file)
    if len(code) == 6 and code.isalnum() and not Path(code_or_file).is_file():
        return await _fetch(options, code)
    return read_replay(Path(code_or_file))


async def _fetch(options: ConnectOptions, code: str) -> "Replay":
    from clueless_client.connecting import connect, locate

    async with connect(locate(options, code), notify) as session:
        return await session.client.get_replay(code)
