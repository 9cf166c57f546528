"""Whether this gateway can serve, as told to gRPC health checks, HTTP probes and the log."""

import socket
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any
from wsgiref.simple_server import WSGIRequestHandler, make_server

from grpc_health.v1 import health, health_pb2
from prometheus_client import make_wsgi_app
from prometheus_client.exposition import ThreadingWSGIServer

from clueless_server.gateway import metrics
from clueless_server.logs import log
from clueless_server.settings import StartupError

# A part that has not answered for this long is down.
SILENCE_SECONDS = 3.0
# An event loop that has not turned for this long is stuck.
STUCK_SECONDS = 30.0


class Readiness:
    def __init__(self, service: str) -> None:
        self.health: Any = health.aio.HealthServicer()
        self.ready = False
        self._services = ("", service)
        self._heard = {"Redis": 0.0, "a Ray worker": 0.0}
        self._judged = time.monotonic()
        self._was_ready = False
        self._closing = False

    def heard_from_redis(self) -> None:
        self._heard["Redis"] = time.monotonic()

    def heard_of_a_worker(self) -> None:
        self._heard["a Ray worker"] = time.monotonic()

    @property
    def alive(self) -> bool:
        return time.monotonic() - self._judged < STUCK_SECONDS

    async def judge(self) -> None:
        self._judged = now = time.monotonic()
        missing = [part for part, at in self._heard.items() if now - at > SILENCE_SECONDS]
        ready = not missing and not self._closing
        if self.ready and missing:
            log.warning("not ready", waiting_for=" and ".join(missing))
        elif ready and not self.ready and self._was_ready:
            log.warning("ready again")
        changed = ready != self.ready or not self._was_ready
        self.ready = ready
        self._was_ready |= ready
        metrics.READY.set(ready)
        if changed:
            statuses = health_pb2.HealthCheckResponse
            for service in self._services:
                await self.health.set(service, statuses.SERVING if ready else statuses.NOT_SERVING)

    async def close(self) -> None:
        self._closing = True
        await self.judge()


@contextmanager
def serving_probes(host: str, port: int, readiness: Readiness) -> Iterator[None]:
    """Serves /metrics, /readyz and /livez from a thread, so that a busy gateway still answers."""
    scrape = make_wsgi_app()

    def app(environ: dict[str, Any], respond: Any) -> Iterable[bytes]:
        path = environ["PATH_INFO"]
        if path == "/metrics":
            body: Iterable[bytes] = scrape(environ, respond)
            return body
        well = {"/readyz": readiness.ready, "/livez": readiness.alive}.get(path)
        status = {True: "200 OK", False: "503 Service Unavailable", None: "404 Not Found"}[well]
        respond(status, [("Content-Type", "text/plain")])
        return [status.encode() + b"\n"]

    class Server(ThreadingWSGIServer):
        address_family = socket.AF_INET6 if ":" in host else socket.AF_INET

        def server_bind(self) -> None:
            # The standard one looks the machine's name up in DNS.
            self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            self.socket.bind(self.server_address)
            self.server_name, self.server_port = host, port
            self.setup_environ()

    class QuietHandler(WSGIRequestHandler):
        timeout = 10

        def log_message(self, format: str, *args: Any) -> None:
            pass

    try:
        server = make_server(host, port, app, Server, QuietHandler)
    except OSError as error:
        raise StartupError(f"cannot serve metrics on port {port}: {error.strerror}") from None
    threading.Thread(target=server.serve_forever, daemon=True).start()
    try:
        yield
    finally:
        server.shutdown()
        server.server_close()
