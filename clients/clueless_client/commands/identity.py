"""`clueless identity`: taking one's seats to another computer."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from clueless_client.commands.shared.input_file import read_input, source_name
from clueless_client.commands.shared.running import ProfileName, notify, reporting_errors
from clueless_client.connection.options import PRIVATE
from clueless_client.presenter.text import clean, listed
from clueless_client.problem import Problem

if TYPE_CHECKING:
    from clueless_client.connection.profile import Identities

MAX_MIB = 4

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

    with reporting_errors():
        saved = Profile(profile).read()
        name = name_in_use(name, saved)
        servers = {
            server: KnownServer(guests=guests[::-1])
            for server in saved.servers
            if not server.startswith(f"{PRIVATE}:") and (guests := saved.guests(server, name))
        }
        if not servers:
            raise Problem(f"{name} has not signed in to any server but this computer's own.")
        # A player can be found by the server's name for them, and is then exported under it.
        for guest in (guest for known in servers.values() for guest in known.guests):
            guest.name = name
        last = saved.last_server if saved.last_server in servers else ""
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

    with reporting_errors():
        file = file or Path("-")
        source = source_name(file)
        imported = parse(Identities, read_input(file, MAX_MIB, "sign-ins"), source)
        _check(imported, source)
        with Profile(profile).edit() as saved:
            for server, known in imported.servers.items():
                for guest in known.guests:
                    saved.keep_guest(server, guest)
            saved.name = saved.name or imported.name
            saved.last_server = imported.last_server or saved.last_server
        flag = "" if same_name(saved.name, imported.name) else f" Use --name {imported.name}."
        notify(f"You can now play as {imported.name} on {listed(imported.servers)}.{flag}")


def _check(imported: "Identities", source: str) -> None:
    """Refuses a file whose name or servers would break later commands once they were saved."""
    from clueless_client.connection.choosing import TLS_PREFIX, read_address
    from clueless_client.connection.profile import same_name

    names = [guest.name for known in imported.servers.values() for guest in known.guests]
    if not names:
        raise Problem(f"{source} holds no sign-ins.")
    if not any(same_name(name, imported.name) for name in names):
        raise Problem(f'{source} has the name "{clean(imported.name)}", but no sign-in for it.')
    for server in filter(None, (*imported.servers, imported.last_server)):
        try:
            read_address(server.removeprefix(TLS_PREFIX))
        except Problem as problem:
            raise Problem(f"{source}: {problem}") from None
