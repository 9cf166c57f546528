"""The options for connecting, and the way in which every command runs, prints and fails."""

import functools
import inspect
import json
import signal
import sys
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Concatenate, ParamSpec, TypeVar

import typer

from clueless_client.connection.options import ConnectOptions
from clueless_client.presenter.text import clean_lines
from clueless_client.problem import Problem

if TYPE_CHECKING:
    from google.protobuf.message import Message

Rest = ParamSpec("Rest")
Result = TypeVar("Result")

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
ProfileName = Annotated[
    str,
    typer.Option(
        metavar="NAME", envvar="CLUELESS_PROFILE", help="A separate set of names and servers."
    ),
]


def _connect_options(
    server: Annotated[
        str | None,
        typer.Option(
            metavar="HOST:PORT",
            envvar="CLUELESS_SERVER",
            help='The server, or "private" for the one that keeps your own games.',
        ),
    ] = None,
    name: Annotated[
        str | None,
        typer.Option(
            "--name",
            metavar="NAME",
            envvar="CLUELESS_NAME",
            help="Who you are. Each name is its own player.",
        ),
    ] = None,
    profile: ProfileName = "default",
    tls: Annotated[
        bool | None,
        typer.Option("--tls/--no-tls", envvar="CLUELESS_TLS", help="Encrypt the connection."),
    ] = None,
    ca_file: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", envvar="CLUELESS_CA_FILE", help="Trust this certificate. Implies --tls."
        ),
    ] = None,
    password: Annotated[
        str,
        typer.Option(
            metavar="TEXT",
            envvar="CLUELESS_PASSWORD",
            show_default=False,
            help="The server's password, if it has one.",
        ),
    ] = "",
) -> ConnectOptions:
    return ConnectOptions(server, name, profile, tls, ca_file, password)


def with_connect_options(
    command: Callable[Concatenate[ConnectOptions, Rest], None],
) -> Callable[..., None]:
    """Adds --server, --name and the other connection flags to a command.

    The command receives them together, as its first parameter.
    """
    shared = inspect.signature(_connect_options).parameters
    _, *own = inspect.signature(command).parameters.values()

    @functools.wraps(command)
    def with_options(*args: Any, **given: Any) -> None:
        with reporting_errors():
            for name, value in given.items():
                # Bytes that the locale could not decode arrive as surrogates, which cannot be sent.
                if isinstance(value, str) and any("\ud800" <= char <= "\udfff" for char in value):
                    raise Problem(f"The {name} is not valid text in this terminal's encoding.")
            options = _connect_options(**{name: given.pop(name) for name in shared})
            command(options, *args, **given)

    parameters = [*own, *shared.values()]
    with_options.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    with_options.__annotations__ = {each.name: each.annotation for each in parameters}
    return with_options


def refuse_options_before(context: typer.Context, command: str) -> None:
    """Options before a subcommand belong to its group, so they would be silently ignored."""
    for parameter in context.command.params:
        source = context.get_parameter_source(parameter.name or "")
        if source and source.name == "COMMANDLINE":
            flag = parameter.opts[0]
            context.fail(f"Put {flag} after the command: clueless {command} {flag} ...")


@contextmanager
def reporting_errors() -> Iterator[None]:
    """Turns a refusal or a problem into one line on standard error, and exit status 1."""
    from clueless.refusal import Refused

    try:
        yield
    except (Refused, Problem) as error:
        notify(str(error))
        raise typer.Exit(1) from None


def run(work: Coroutine[Any, Any, Result]) -> Result:
    """Runs a command's coroutine. Ctrl-C or SIGTERM cancels it, so that it can clean up."""
    import asyncio

    async def until_terminated() -> Result:
        if (task := asyncio.current_task()) and sys.platform != "win32":
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
        return await work

    with reporting_errors():
        try:
            return asyncio.run(until_terminated())
        except KeyboardInterrupt:
            raise typer.Exit(128 + signal.SIGINT) from None
        except asyncio.CancelledError:
            raise typer.Exit(128 + signal.SIGTERM) from None


def say(text: str = "") -> None:
    print(clean_lines(text), flush=True)


def notify(text: str) -> None:
    print(clean_lines(text), file=sys.stderr, flush=True)


def say_message(message: "Message", *, leaving_out: str = "") -> None:
    """Prints one of the API's messages as JSON, with the field names of its .proto file."""
    from google.protobuf.json_format import MessageToDict

    fields = MessageToDict(
        message, preserving_proto_field_name=True, always_print_fields_with_no_presence=True
    )
    say_json({name: value for name, value in fields.items() if name != leaving_out})


def say_either(message: "Message", text: str, as_json: bool, *, leaving_out: str = "") -> None:
    if as_json:
        say_message(message, leaving_out=leaving_out)
    else:
        say(text)


def say_json(value: object) -> None:
    print(json.dumps(value), flush=True)
