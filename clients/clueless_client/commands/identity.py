"""`clueless identity`: taking one's seats to another computer."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from clueless_client.commands.shared.running import ProfileName, notify, reporting
from clueless_client.connection.options import PRIVATE
from clueless_client.presenter.text import listed
from clueless_client.problem import Problem

MAX_BYTES = 4 << 20

identity = typer.Typer(help="Take your seats to another computer.", no_args_is_help=True)


@identity.command("export")
def export_identity(
    file: Annotated[Path | None, typer.Argument(help="Left out, it is printed.")] = None,
    name: Annotated[
        str | None,
        typer.Option(envvar="CLUELESS_NAME", help="Whose. Left out, the profile's own name."),
    ] = None,
    profile: ProfileName = "default",
) -> None:
    """Write your sign-ins. Whoever has them can play as you."""
    from clueless_client.connection.choosing import name_in_use
    from clueless_client.connection.profile import (
        FORMAT,
        Identities,
        KnownServer,
        Profile,
        write_privately,
    )

    with reporting():
        memory = Profile(profile).read()
        name = name_in_use(name, memory)
        servers = {
            server: KnownServer(guests=guests[::-1])
            for server in memory.servers
            if not server.startswith(f"{PRIVATE}:") and (guests := memory.guests(server, name))
        }
        if not servers:
            raise Problem(f"{name} has not signed in to any server but this computer's own.")
        last = memory.last_server if memory.last_server in servers else ""
        document = Identities(format=FORMAT, name=name, last_server=last, servers=servers)
        text = document.model_dump_json(indent=2, ensure_ascii=True)
        if file is None or str(file) == "-":
            print(text)
            return
        try:
            write_privately(file, text + "\n")
        except OSError as error:
            raise Problem(f"Cannot write {file}: {error.strerror}.") from None
        notify(f"Wrote {file}. Keep it secret: whoever has it can play as {name}.")


@identity.command("import")
def import_identity(
    file: Annotated[Path | None, typer.Argument(help="Left out, standard input.")] = None,
    profile: ProfileName = "default",
) -> None:
    """Add sign-ins that `identity export` wrote."""
    from clueless_client.connection.profile import Identities, Profile, parse, same_name

    with reporting():
        piped = file is None or str(file) == "-"
        source = "The input" if piped else str(file)
        try:
            with sys.stdin.buffer if piped or file is None else file.open("rb") as stream:
                data = stream.read(MAX_BYTES)
        except OSError as error:
            raise Problem(f"Cannot read {source}: {error.strerror}.") from None
        brought = parse(Identities, data, source)
        if not any(known.guests for known in brought.servers.values()):
            raise Problem(f"{source} holds no sign-ins.")
        with Profile(profile).edit() as memory:
            for server, known in brought.servers.items():
                for guest in known.guests:
                    memory.keep_guest(server, guest)
            memory.name = memory.name or brought.name
            memory.last_server = brought.last_server or memory.last_server
        flag = "" if same_name(memory.name, brought.name) else f" Use --name {brought.name}."
        notify(f"You can now play as {brought.name} on {listed(brought.servers)}.{flag}")
