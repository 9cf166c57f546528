"""The browser's way to a server: calls over HTTP, in the Connect protocol, and a WebSocket."""

import asyncio
import json
import ssl
from base64 import b64decode
from contextlib import suppress

import aiohttp
from google.protobuf.message import DecodeError, Message
from yarl import URL

from clueless.refusal import Refused
from clueless.v1.refusal_pb2 import Reason, Refusal
from clueless.v1.service_pb2 import PlayRequest, PlayResponse
from clueless.v1.view_pb2 import News
from clueless_client.library.connection import (
    MAX_RESPONSE_BYTES,
    Connection,
    Response,
    being_cancelled,
)

_PROTO = "application/proto"
_CLOSE_SECONDS = 1.0
_FAILURES = (aiohttp.ClientError, OSError)

# These are the reasons for an error that carries no Refusal, such as one from a proxy.
_BARE_STATUSES = {
    400: Reason.REASON_BAD_REQUEST,
    401: Reason.REASON_BAD_TOKEN,
    403: Reason.REASON_NOT_ALLOWED,
    404: Reason.REASON_BAD_REQUEST,
    429: Reason.REASON_LIMIT_REACHED,
    501: Reason.REASON_BAD_REQUEST,
}


def read_url(text: str) -> URL:
    """Reads the address of a server's page, and raises ValueError for anything else."""
    with suppress(ValueError):
        url = URL(text.strip())
        if url.scheme in ("http", "https") and url.host and url.port:
            return url.origin()
    raise ValueError(
        f"{text!r} is not the address of a server's page. Write it as http://192.168.1.20:7350."
    )


class WebConnection(Connection):
    """`roots` are the certificates to trust, in PEM format, in place of the system's."""

    def __init__(self, url: URL, roots: bytes | None, timeout: float, retry_for: float) -> None:
        super().__init__(timeout, retry_for)
        self._origin = str(url)
        trust = ssl.create_default_context(cadata=roots.decode()) if roots else True
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0, ssl=trust),
            cookie_jar=aiohttp.DummyCookieJar(),
            timeout=aiohttp.ClientTimeout(),
        )
        self._closing: set[asyncio.Task[bool]] = set()

    @property
    def place(self) -> str:
        return self._origin

    def play(self, token: str) -> "_Socket":
        return _Socket(self, asyncio.create_task(self._open_socket(token)))

    async def close(self) -> None:
        await asyncio.gather(*self._closing, return_exceptions=True)
        await self._session.close()

    def close_soon(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        closing = asyncio.create_task(socket.close())
        self._closing.add(closing)
        closing.add_done_callback(self._closing.discard)

    async def _open_socket(self, token: str) -> aiohttp.ClientWebSocketResponse | Refused:
        try:
            return await self._session.ws_connect(
                f"{self._origin}/clueless.v1.GameService/Play",
                protocols=("clueless.v1", f"bearer.{token}"),
                timeout=aiohttp.ClientWSTimeout(ws_close=_CLOSE_SECONDS),
                max_msg_size=MAX_RESPONSE_BYTES,
            )
        except _FAILURES as error:
            return self.unreachable(_explain(error))

    async def _attempt(
        self, path: str, request: Message, answer: type[Response], token: str
    ) -> Response:
        headers = {"Content-Type": _PROTO} | ({"Authorization": f"Bearer {token}"} if token else {})
        try:
            async with (
                asyncio.timeout(self.timeout),
                self._session.post(
                    self._origin + path,
                    data=request.SerializeToString(),
                    headers=headers,
                    allow_redirects=False,
                ) as response,
            ):
                body = await response.read()
        except _FAILURES as error:
            raise self.unreachable(_explain(error)) from None
        if response.status == 200 and response.content_type == _PROTO:
            with suppress(DecodeError):
                return answer.FromString(body)
        raise self._refusal_in(response.status, body)

    def _refusal_in(self, status: int, body: bytes) -> Refused:
        with suppress(ValueError, LookupError, TypeError, DecodeError):
            # The protocol leaves the padding out.
            refusal = Refusal.FromString(b64decode(json.loads(body)["details"][0]["value"] + "=="))
            self.reached = True
            return Refused(refusal.reason, refusal.message)
        if self.reached and (reason := _BARE_STATUSES.get(status)):
            return Refused(reason, f"The server at {self.place} refused the call: HTTP {status}.")
        return self.unreachable(f"something else answers there, with HTTP {status}")


class _Socket:
    def __init__(
        self,
        connection: WebConnection,
        opening: asyncio.Task[aiohttp.ClientWebSocketResponse | Refused],
    ) -> None:
        self._connection = connection
        self._opening = opening
        self._socket: aiohttp.ClientWebSocketResponse | None = None

    async def read(self) -> News:
        frame = await (self._socket or await self._opened()).receive()
        if frame.type is not aiohttp.WSMsgType.BINARY:
            raise self._connection.lost()
        news = PlayResponse.FromString(frame.data).news
        # A close frame has no room for a sentence, so the server sends it in a last message.
        if news.HasField("answer") and not news.answer.request_id:
            self._connection.reached = True
            raise Refused(news.answer.refusal.reason, news.answer.refusal.message)
        return news

    async def write(self, request: PlayRequest) -> None:
        try:
            await (self._socket or await self._opened()).send_bytes(request.SerializeToString())
        except (Refused, *_FAILURES):
            return

    def cancel(self) -> None:
        if not self._opening.cancel() and not self._opening.cancelled():
            socket = self._opening.result()
            if not isinstance(socket, Refused) and not socket.closed:
                self._connection.close_soon(socket)

    async def _opened(self) -> aiohttp.ClientWebSocketResponse:
        try:
            opened = await self._opening
        except asyncio.CancelledError:
            if being_cancelled():
                raise
            opened = self._connection.lost()
        if isinstance(opened, Refused):
            raise opened
        self._socket = opened
        return opened


def _explain(error: Exception) -> str:
    match error:
        case aiohttp.ClientConnectorDNSError():
            return "that host name is not known"
        case aiohttp.ClientConnectorCertificateError():
            return "its certificate is not trusted, or is for another name (see --ca-file)"
        case aiohttp.ClientSSLError():
            return "it does not seem to use TLS, so try http://"
        case aiohttp.ClientConnectorError(os_error=ConnectionRefusedError()):
            return "nothing is listening there"
        case aiohttp.ClientResponseError() | aiohttp.ServerDisconnectedError():
            return "it does not answer as a page does; check the port, and http:// or https://"
    return "it does not answer"
