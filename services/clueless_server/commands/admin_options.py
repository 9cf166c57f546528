"""What every admin command shares: the options that reach the server, and the ways to print."""

import contextlib
import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from google.protobuf.message import Message

from clueless.editions.text_width import width
from clueless.text import clean
from clueless_server.commands import options
from clueless_server.commands.options import file_option, option
from clueless_server.settings import DEFAULT_PORT

if TYPE_CHECKING:
    from clueless_server.commands.admin_client import Admin

LOCAL = f"127.0.0.1:{DEFAULT_PORT}"

Server = Annotated[str, option("--server", "Any gateway.", metavar="HOST:PORT")]
Token = Annotated[
    str, option("--admin-token", "The server's admin token.", parser=options.token, metavar="TOKEN")
]
Tls = Annotated[bool, option("--tls", "Use TLS, trusting the usual authorities.")]
CaFile = Annotated[Path | None, file_option("--ca-file", "Use TLS, trusting this authority.")]
AsJson = Annotated[bool, option("--json", "Print it all as one JSON object.")]


def connect(
    server: str, token: str, tls: bool, ca_file: Path | None
) -> contextlib.AbstractContextManager["Admin"]:
    # Otherwise gRPC prints a failed handshake too, beside our own message.
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    from clueless_server.commands import admin_client

    has_port = server.rpartition(":")[2].isdecimal() and ":" in server
    address = server if has_port else f"{server}:{DEFAULT_PORT}"
    return admin_client.connect(address, token, tls, ca_file)


def as_json_text(message: Message) -> str:
    from google.protobuf.json_format import MessageToDict

    fields = MessageToDict(
        message, always_print_fields_with_no_presence=True, preserving_proto_field_name=True
    )
    return json.dumps(fields)


def table(rows: Sequence[Sequence[str]]) -> str:
    cells = [[clean(cell) for cell in row] for row in rows]
    widths = [max(map(width, column)) for column in zip(*cells, strict=True)]

    def padded(cell: str, room: int) -> str:
        return cell + " " * (room - width(cell))

    return "\n".join("  ".join(map(padded, row, widths)).rstrip() for row in cells)
