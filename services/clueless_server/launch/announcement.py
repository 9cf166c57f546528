"""Tells people and programs where a server listens, once it is ready."""

import contextlib
import os

from clueless_server.launch.addresses import connectable, join_address
from clueless_server.launch.processes.workspace import Workspace
from clueless_server.settings import GatewaySettings, Ports
from clueless_server.transport.web import bundle


class Announcement:
    """It speaks only the first time, although gateways start again whenever Ray's head does."""

    def __init__(self, workspace: Workspace, settings: GatewaySettings) -> None:
        self._workspace = workspace
        self._settings = settings
        self._made = False

    def __call__(self, ports: Ports) -> None:
        if self._made:
            return
        self._made = True
        host = self._settings.host
        lines = [f"listening on {join_address(host, ports.grpc)}"]
        if ports.web:
            scheme = "https" if self._settings.tls_cert else "http"
            url = f"{scheme}://{join_address(connectable(host), ports.web)}"
            self._workspace.write_note("web-url", url)
            lines.append(f"web page at {url}")
            if not bundle.is_built():
                lines.append(
                    f"the page is not built, so that port has only the API: {bundle.HOW_TO_BUILD}"
                )
        # Programs wait for this note, so it is written last.
        self._workspace.write_note("address", join_address(connectable(host), ports.grpc))
        with contextlib.suppress(OSError):
            os.write(1, "".join(f"{line}\n" for line in lines).encode())
