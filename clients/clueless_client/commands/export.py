"""`clueless export`: writes a finished game as JSON."""

from typing import Annotated

import typer

from clueless_client.commands.shared import flags
from clueless_client.commands.shared.replays import fetch_replay
from clueless_client.commands.shared.running import notify, run, with_connect_options
from clueless_client.connection.options import ConnectOptions
from clueless_client.problem import Problem


@with_connect_options
def export(
    options: ConnectOptions,
    code: Annotated[
        str | None,
        typer.Argument(metavar="[CODE]", show_default=False, help="Left out, your last."),
    ] = None,
    output: flags.Output = None,
) -> None:
    """Write a finished game as JSON."""
    from clueless_client.commands.shared.replay_file import to_json

    async def write() -> None:
        text = to_json(await fetch_replay(options, code))
        if output is None:
            print(text)
            return
        try:
            output.write_text(text + "\n", encoding="utf-8")
        except OSError as error:
            raise Problem(f"Cannot write {output}: {error.strerror}.") from None
        notify(f"Wrote {output}.")

    run(write())
