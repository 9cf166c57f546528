"""Exports and deletes all that a server keeps about a player."""

from pathlib import Path

from google.protobuf.json_format import MessageToJson

from clueless.v1 import account_pb2 as pb
from clueless_client.commands.account.devices import read_account
from clueless_client.commands.account.secrets import read_secret
from clueless_client.commands.shared.asking import confirm
from clueless_client.commands.shared.queries import ask_server
from clueless_client.commands.shared.running import notify, say_either, say_message
from clueless_client.connection.options import ConnectOptions
from clueless_client.connection.profile import write_privately
from clueless_client.connection.session import Session
from clueless_client.connection.sign_ins import forget
from clueless_client.presenter.text import clean
from clueless_client.problem import Problem


def export(options: ConnectOptions, output: Path | None) -> None:
    async def ask(session: Session) -> pb.ExportDataResponse:
        return await session.client.call(pb.ExportDataRequest(), pb.ExportDataResponse)

    data = ask_server(options, ask, new_guest=False)
    if output is None:
        say_message(data)
        return
    text = MessageToJson(
        data, preserving_proto_field_name=True, always_print_fields_with_no_presence=True
    )
    try:
        write_privately(output, text + "\n")
    except OSError as error:
        raise Problem(f"Cannot write {output}: {error.strerror}.") from None
    notify(f"Wrote {output}.")


def delete(options: ConnectOptions, yes: bool, as_json: bool) -> None:
    me = read_account(options).player
    warning = f"This deletes {clean(me.name)} for good, with their seats, record and ratings."
    password = ""
    if me.account:
        # Giving the password is the confirmation.
        notify(warning)
        password = read_secret("password", me.name)
    else:
        confirm(warning, yes=yes)

    async def ask(session: Session) -> None:
        request = pb.DeleteAccountRequest(password=password)
        answer = await session.client.call(request, pb.DeleteAccountResponse)
        with session.profile.edit() as saved:
            forget(saved, session.server, session.name, me.id)
        say_either(answer, f"{clean(me.name)} is deleted.", as_json)

    ask_server(options, ask, new_guest=False)
