"""Serves /metrics, /readyz and /livez over HTTP."""

import socket
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any
from wsgiref.simple_server import WSGIRequestHandler, make_server

from prometheus_client import make_wsgi_app
from prometheus_client.exposition import ThreadingWSGIServer

from clueless_server.api.readiness import Readiness
from clueless_server.settings import StartupError

_STATUSES = {True: "200 OK", False: "503 Service Unavailable", None: "404 Not Found"}


@contextmanager
def serving_probes(host: str, port: int, readiness: Readiness) -> Iterator[None]:
    """They are served from a thread, so that a busy gateway still answers."""
    scrape = make_wsgi_app()

    def app(environ: dict[str, Any], respond: Any) -> Iterable[bytes]:
        path = environ["PATH_INFO"]
        if path == "/metrics":
            body: Iterable[bytes] = scrape(environ, respond)
            return body
        healthy = {"/readyz": readiness.ready, "/livez": readiness.alive}.get(path)
        status = _STATUSES[healthy]
        respond(status, [("Content-Type", "text/plain")])
        return [status.encode() + b"\n"]

    class Server(ThreadingWSGIServer):
        address_family = socket.AF_INET6 if ":" in host else socket.AF_INET

        def server_bind(self) -> None:
            # The inherited method looks the machine's name up in DNS.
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
