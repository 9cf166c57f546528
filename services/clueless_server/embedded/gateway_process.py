"""The process of one gateway. It stops when the server that started it closes its input."""

import asyncio
import logging
import os
import sys

import uvloop

from clueless_server import logs
from clueless_server.cluster.node import describe_failure
from clueless_server.embedded.channel import Parent
from clueless_server.embedded.lifetime import until_stopped
from clueless_server.settings import RAY_NAMESPACE, GatewaySettings, StartupError


def _silence_native_code() -> None:
    """gRPC reports each stranger's failed handshake, and Ray a lost head with a page of stack.

    Python keeps the real standard error. GRPC_VERBOSITY gives it back to them too.
    """
    if "GRPC_VERBOSITY" not in os.environ:
        sys.stderr = os.fdopen(os.dup(2), "w", buffering=1, errors="backslashreplace")
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)


def main() -> None:
    parent = Parent()
    _silence_native_code()
    # These take a while, so they are imported while Ray starts, before the orders come.
    import ray

    from clueless_server.gateway import open_gateway

    settings: GatewaySettings
    settings, head_address, node_folder = parent.orders()
    logs.configure(settings.actors.json_logs)
    try:
        ray.init(
            address=head_address,
            namespace=RAY_NAMESPACE,
            logging_level=logging.ERROR,
            log_to_driver=False,
            # Of the nodes on this machine, use the one that was started for us.
            _temp_dir=node_folder,
        )
    except Exception as error:
        parent.report(**describe_failure(error))
        sys.exit(1)

    async def serve() -> None:
        async with open_gateway(settings) as gateway:
            parent.report(port=gateway.port)
            await asyncio.Event().wait()

    try:
        uvloop.run(until_stopped(serve(), watch_stdin=True))
    except StartupError as error:
        parent.report(error=str(error))
    # Ray's own way out waits for a head that may be gone.
    sys.stderr.flush()
    os._exit(0)


if __name__ == "__main__":
    main()
