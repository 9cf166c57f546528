"""Takes a caller's token and address from an HTTP request, and turns other sites' pages away."""

from urllib.parse import urlsplit

from aiohttp import hdrs, web

from clueless.refusal import Refused
from clueless.v1.refusal_pb2 import REASON_NOT_ALLOWED
from clueless_server.settings import GatewaySettings
from clueless_server.transport.callers import bearer_token, caller_address

# A page cannot set a header on a WebSocket, so it offers its token as a subprotocol.
_TOKEN_PROTOCOL = "bearer."


def subprotocols(request: web.Request) -> list[str]:
    offered = request.headers.get(hdrs.SEC_WEBSOCKET_PROTOCOL, "")
    return [protocol.strip() for protocol in offered.split(",") if protocol.strip()]


def identify(request: web.Request, settings: GatewaySettings) -> tuple[str, str]:
    """The token and the address. A token is never taken from a cookie or from the URL."""
    _require_own_origin(request, settings.public_url)
    token = bearer_token(request.headers.get(hdrs.AUTHORIZATION, ""))
    for protocol in subprotocols(request):
        if protocol.startswith(_TOKEN_PROTOCOL):
            token = protocol.removeprefix(_TOKEN_PROTOCOL)
    forwarded = request.headers.getall(hdrs.X_FORWARDED_FOR, [])
    return token, caller_address(request.remote or "", forwarded, settings.trusted_proxies)


def _require_own_origin(request: web.Request, public_url: str) -> None:
    """Browsers name the page that makes a request. Other clients name none, and are let in."""
    origin = request.headers.get(hdrs.ORIGIN)
    if origin is None:
        return
    ours = {
        request.headers.get(hdrs.HOST, ""),
        # Another site's page cannot make a browser send this header.
        request.headers.get(hdrs.X_FORWARDED_HOST, ""),
        urlsplit(public_url).netloc,
    }
    if origin.partition("://")[2].lower() not in {host.lower() for host in ours if host}:
        raise Refused(
            REASON_NOT_ALLOWED,
            "This page's address is not the server's. If the server is behind a proxy or a tunnel,"
            " its host must give that address as --public-url.",
        )
