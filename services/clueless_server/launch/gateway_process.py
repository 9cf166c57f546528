"""The process of one gateway. It stops when the server that started it closes its input."""

import asyncio
import os
import sys

import uvloop

from clueless_server import logs
from clueless_server.launch.processes.handshake import Parent
from clueless_server.launch.processes.lifetime import until_stopped
from clueless_server.launch.ray.internals import connect_driver
from clueless_server.launch.ray.node import describe_failure
from clueless_server.settings import GatewaySettings, StartupError


def _silence_native_code() -> None:
    """Discards what native code prints, unless GRPC_VERBOSITY is set. Python's own output stays.

    gRPC would print every failed TLS handshake, and Ray a page of stack when it loses the head.
    """
    if "GRPC_VERBOSITY" not in os.environ:
        sys.stderr = os.fdopen(os.dup(2), "w", buffering=1, errors="backslashreplace")
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)


def main() -> None:
    parent = Parent()
    _silence_native_code()
    # This imports Ray, which is slow, so it runs while the supervisor is starting Ray.
    from clueless_server.launch.gateway import open_gateway

    settings: GatewaySettings
    settings, head_address, node_folder = parent.read_config()
    logs.configure(settings.actors.json_logs)
    try:
        connect_driver(head_address, node_folder)
    except Exception as error:
        parent.report(**describe_failure(error))
        sys.exit(1)

    async def serve() -> None:
        async with open_gateway(settings) as ports:
            parent.report(**ports._asdict())
            await asyncio.Event().wait()

    try:
        uvloop.run(until_stopped(serve(), watch_stdin=True))
    except StartupError as error:
        parent.report(error=str(error))
    # A normal exit would run Ray's shutdown, which waits for a head that may be gone.
    sys.stderr.flush()
    os._exit(0)


if __name__ == "__main__":
    main()
