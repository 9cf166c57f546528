"""Queries servers, for the commands that only print the answer."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from clueless.editions import builtin
from clueless.refusal import Refused
from clueless.v1.edition_pb2 import Edition
from clueless_client.commands.shared.running import notify, run
from clueless_client.connection.choosing import servers_to_ask
from clueless_client.connection.connecting import connect, open_client
from clueless_client.connection.options import PRIVATE, ConnectOptions
from clueless_client.connection.session import Session
from clueless_client.problem import Problem

Found = TypeVar("Found")


async def find_editions(options: ConnectOptions) -> list[Edition]:
    if not options.server:
        return list(builtin().values())
    async with open_client(options, notify) as (client, _, _):
        return await client.list_editions()


def ask_server(
    options: ConnectOptions, ask: Callable[[Session], Awaitable[Found]], *, new_guest: bool = True
) -> Found:
    """Signs in, asks, and disconnects. A failure ends the command."""

    async def connected() -> Found:
        async with connect(options, notify, new_guest=new_guest) as session:
            return await ask(session)

    return run(connected())


async def ask_each_server(
    options: ConnectOptions, ask: Callable[[Session], Awaitable[list[Found]]]
) -> list[Found]:
    """Asks the last server and the private one.

    If the last server cannot be reached, that is reported and the private one is still asked.
    """
    found: list[Found] = []
    *first, last = servers_to_ask(options)
    for place in first:
        try:
            async with connect(place, notify) as session:
                found += await ask(session)
        except (Refused, Problem) as error:
            notify(str(error))
    async with connect(last, notify) as session:
        return found + await ask(session)


def server_name(session: Session) -> str:
    return PRIVATE if session.private else session.client.address
