"""Asking servers questions, for the commands that only print the answer."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from clueless.editions import builtin
from clueless.refusal import Refused
from clueless.v1.edition_pb2 import Edition
from clueless_client.commands.shared.running import notify
from clueless_client.connection.choosing import places
from clueless_client.connection.connecting import connect, reach
from clueless_client.connection.options import PRIVATE, ConnectOptions
from clueless_client.connection.session import Session
from clueless_client.problem import Problem

Found = TypeVar("Found")


async def find_editions(options: ConnectOptions) -> list[Edition]:
    if not options.server:
        return list(builtin().values())
    async with reach(options, notify) as (client, _, _):
        return await client.list_editions()


async def ask_each_server(
    options: ConnectOptions, ask: Callable[[Session], Awaitable[list[Found]]]
) -> list[Found]:
    """One server that is away does not hide what the other has."""
    found: list[Found] = []
    *first, last = places(options)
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
