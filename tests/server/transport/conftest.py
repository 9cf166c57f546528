from contextlib import AsyncExitStack

import aiohttp
import pytest

from clueless_server.transport.web.listener import WebListener


@pytest.fixture
async def new_site(new_gateway):
    """Serves a local gateway over HTTP. It gives a session, the gateway and the port."""
    async with AsyncExitStack() as stack:

        async def new_site(**settings):
            gateway = await new_gateway(**{"web_port": 0} | settings)
            listener = WebListener(gateway.settings, gateway.services)
            await listener.start()
            stack.push_async_callback(listener.stop)
            stack.callback(gateway.feeds.close)
            session = aiohttp.ClientSession(f"http://127.0.0.1:{listener.port}")
            return await stack.enter_async_context(session), gateway, listener.port

        yield new_site


@pytest.fixture
async def site(new_site):
    return await new_site()
