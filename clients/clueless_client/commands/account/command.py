"""`clueless account` and its subcommands."""

from typing import Annotated

import typer

from clueless_client.commands.shared import flags
from clueless_client.commands.shared.running import (
    AsJson,
    refuse_options_before,
    with_connect_options,
)
from clueless_client.connection.options import ConnectOptions

account = typer.Typer(
    help="Claim your name with a password, and manage your devices and data. "
    "Passwords are read from a prompt or from standard input, one a line."
)

Name = Annotated[
    str, typer.Argument(metavar="[NAME]", show_default=False, help="Left out, your own.")
]


@account.callback(invoke_without_command=True)
@with_connect_options
def _alone(options: ConnectOptions, context: typer.Context, as_json: AsJson = False) -> None:
    if command := context.invoked_subcommand:
        refuse_options_before(context, f"account {command}")
        return
    from clueless_client.commands.account import devices

    devices.show(options, as_json)


@account.command()
@with_connect_options
def show(options: ConnectOptions, as_json: AsJson = False) -> None:
    """Show who you are, and whom you have muted or blocked."""
    from clueless_client.commands.account import devices

    devices.show(options, as_json)


@account.command()
@with_connect_options
def register(options: ConnectOptions, account_name: Name = "", as_json: AsJson = False) -> None:
    """Claim a name with a password. You keep your seats and your record."""
    from clueless_client.commands.account import entering

    entering.register(options, account_name, as_json)


@account.command()
@with_connect_options
def login(options: ConnectOptions, account_name: Name = "", as_json: AsJson = False) -> None:
    """Sign this device in to your account."""
    from clueless_client.commands.account import entering

    entering.log_in(options, account_name, as_json)


@account.command()
@with_connect_options
def logout(
    options: ConnectOptions,
    forget: Annotated[
        bool, typer.Option("--forget", help="Let the name be a new guest here afterwards.")
    ] = False,
    yes: flags.Yes = False,
    as_json: AsJson = False,
) -> None:
    """Sign this device out."""
    from clueless_client.commands.account import devices

    devices.log_out(options, forget, yes, as_json)


@account.command()
@with_connect_options
def password(options: ConnectOptions, as_json: AsJson = False) -> None:
    """Change your password. It reads the current one, and then the new one."""
    from clueless_client.commands.account import entering

    entering.change_password(options, as_json)


@account.command()
@with_connect_options
def recover(options: ConnectOptions, account_name: Name = "", as_json: AsJson = False) -> None:
    """Reset a forgotten password. It reads the recovery code, and then the new password."""
    from clueless_client.commands.account import entering

    entering.recover(options, account_name, as_json)


@account.command("devices")
@with_connect_options
def list_devices(options: ConnectOptions, as_json: AsJson = False) -> None:
    """List the devices that are signed in as you."""
    from clueless_client.commands.account import devices

    devices.list_devices(options, as_json)


@account.command()
@with_connect_options
def sign_out(
    options: ConnectOptions,
    device: Annotated[
        str, typer.Argument(metavar="[ID]", show_default=False, help="From `account devices`.")
    ] = "",
    others: Annotated[bool, typer.Option("--others", help="Every device but this one.")] = False,
    as_json: AsJson = False,
) -> None:
    """Sign another device out."""
    from clueless_client.commands.account import devices

    devices.sign_out(options, device, others, as_json)


@account.command()
@with_connect_options
def link(options: ConnectOptions, as_json: AsJson = False) -> None:
    """Make a one-time code that signs another device in as you."""
    from clueless_client.commands.account import devices

    devices.link(options, as_json)


@account.command()
@with_connect_options
def redeem(
    options: ConnectOptions,
    code: Annotated[
        str,
        typer.Argument(
            metavar="[CODE|LINK]", show_default=False, help="Left out, it is asked for."
        ),
    ] = "",
    as_json: AsJson = False,
) -> None:
    """Sign this device in with a code from another one."""
    from clueless_client.commands.account import entering

    entering.redeem(options, code, as_json)


@account.command()
@with_connect_options
def export(
    options: ConnectOptions,
    output: flags.Output = None,
    as_json: Annotated[bool, typer.Option("--json", help="It is JSON in any case.")] = False,
) -> None:
    """Write all that the server keeps about you, as JSON."""
    from clueless_client.commands.account import data

    data.export(options, output)


@account.command()
@with_connect_options
def delete(options: ConnectOptions, yes: flags.Yes = False, as_json: AsJson = False) -> None:
    """Delete your account or guest, with your record and ratings."""
    from clueless_client.commands.account import data

    data.delete(options, yes, as_json)
