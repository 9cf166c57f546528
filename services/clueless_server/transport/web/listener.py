"""The HTTP server: its port, its routes, and the headers that every response has."""

import logging
import socket

from aiohttp import hdrs, web

from clueless_server.api.limits import MAX_MESSAGE_BYTES
from clueless_server.api.services import Services
from clueless_server.background import Background
from clueless_server.settings import GatewaySettings, StartupError
from clueless_server.transport.tls import Certificate
from clueless_server.transport.web import bundle
from clueless_server.transport.web.connect import unary_handler
from clueless_server.transport.web.page import Page
from clueless_server.transport.web.sockets import SILENCE_CHECK_SECONDS, PlaySockets

STOP_GRACE_SECONDS = 2.0
# This outlasts the idle time-outs of the usual proxies, so that they close first.
IDLE_SECONDS = 75.0
# Everyone reconnects at once after a restart.
_BACKLOG = 4096
# In each turn of its loop, libuv accepts one connection for each descriptor of a socket. A busy
# gateway's turns are long, so with only one, new connections would wait until they timed out.
ACCEPTS_A_TURN = 16

_POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self' data:",
    "connect-src 'self'",
    "manifest-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
)
_HEADERS = {
    "Content-Security-Policy": "; ".join(_POLICY),
    "X-Content-Type-Options": "nosniff",
    # The page's address holds a game's code.
    "Referrer-Policy": "same-origin",
    hdrs.SERVER: "clueless",
}


class WebListener:
    """It binds its port when it is made, and answers requests from `start` until `stop`."""

    def __init__(
        self, settings: GatewaySettings, services: Services, certificate: Certificate | None = None
    ) -> None:
        self._tls = certificate.listening_context() if certificate else None
        # aiohttp's log quotes malformed requests, tokens and all. The handlers log their faults.
        discarded = logging.Logger("aiohttp")
        discarded.disabled = True
        self._sockets = PlaySockets(services.streams, settings)
        self._background = Background()
        self._runner = web.AppRunner(
            _application(settings, services, self._sockets),
            access_log=None,
            logger=discarded,
            auto_decompress=False,
            handler_cancellation=True,
            keepalive_timeout=IDLE_SECONDS,
            shutdown_timeout=STOP_GRACE_SECONDS,
        )
        self._socket = _bind(settings)
        self.port: int = self._socket.getsockname()[1]

    async def start(self) -> None:
        await self._runner.setup()
        for each in [self._socket, *(self._socket.dup() for _ in range(ACCEPTS_A_TURN - 1))]:
            await web.SockSite(self._runner, each, ssl_context=self._tls, backlog=_BACKLOG).start()
        self._background.repeat(SILENCE_CHECK_SECONDS, self._sockets.check_silence)

    async def stop(self) -> None:
        await self._background.aclose()
        await self._runner.cleanup()
        await self._sockets.close(STOP_GRACE_SECONDS)


def _application(
    settings: GatewaySettings, services: Services, sockets: PlaySockets
) -> web.Application:
    app = web.Application(client_max_size=MAX_MESSAGE_BYTES)
    app.on_response_prepare.append(_add_headers)
    for service in services.unary:
        for method in service.descriptor.methods:
            if not method.server_streaming:
                path = f"/{service.descriptor.full_name}/{method.name}"
                app.router.add_post(path, unary_handler(service, method, settings))
    app.router.add_get(f"/{services.game.descriptor.full_name}/Play", sockets.handle)
    # The calls' paths are left out, so that an unknown call gets 404 and a GET of a call gets 405.
    app.router.add_get(r"/{path:(?!clueless\.v1\.).*}", Page(bundle.FOLDER).get)
    return app


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
    response.headers.setdefault(hdrs.CACHE_CONTROL, "no-store")


def _bind(settings: GatewaySettings) -> socket.socket:
    assert settings.web_port is not None
    for port in (settings.web_port, 0) if settings.web_port_may_change else (settings.web_port,):
        try:
            found = socket.getaddrinfo(settings.host, port, type=socket.SOCK_STREAM)
            family, _, _, _, address = found[0]
            return socket.create_server(
                address,
                family=family,
                reuse_port=settings.share_port,
                dualstack_ipv6=settings.host == "::",
            )
        except OSError as error:
            cause = error.strerror
    raise StartupError(f"cannot serve the web page on port {settings.web_port}: {cause}")
