import asyncio
import socket
from contextlib import ExitStack

import uvloop

from clueless_server.transport.web.listener import WebListener


async def test_a_crowd_of_new_connections_is_accepted_in_a_few_turns_of_the_loop(new_gateway):
    gateway, crowd = await new_gateway(web_port=0), 100

    async def count_turns():
        listener, turns = WebListener(gateway.settings, gateway.services), 0
        await listener.start()
        with ExitStack() as stack:
            for _ in range(crowd):
                stack.enter_context(socket.create_connection(("127.0.0.1", listener.port)))
            while len(listener._runner.server.connections) < crowd:
                await asyncio.sleep(0)
                turns += 1
        await listener.stop()
        return turns

    # A gateway runs on uvloop, and the tests do not.
    assert await asyncio.to_thread(uvloop.run, count_turns()) < crowd / 4
