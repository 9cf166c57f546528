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


def main() -> None:
    parent = Parent()
    # These take a while, so they are imported while Ray starts, before the orders come.
    import ray

    from clueless_server.gateway import open_gateway

    settings: GatewaySettings
    settings, head_address, node_ip, node_folder = parent.orders()
    logs.configure(settings.actors.json_logs)
    try:
        ray.init(
            address=head_address,
            namespace=RAY_NAMESPACE,
            logging_level=logging.ERROR,
            log_to_driver=False,
            # Of the nodes on this machine, use the one that was started for us.
            _node_ip_address=node_ip,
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
