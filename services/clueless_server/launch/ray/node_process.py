"""The process that starts one Ray node, and lives as long as that node does."""

import os
import signal
import subprocess
import threading
import time
from pathlib import Path

from clueless_server.launch.processes.handshake import Parent
from clueless_server.launch.ray.internals import BareNode, log_folder
from clueless_server.launch.ray.node import NodeConfig, describe_failure

_CHECK_PERIOD = 1.0


def main() -> None:
    parent = Parent()
    config: NodeConfig = parent.read_config()
    try:
        node = _start(config, parent)
    except Exception as error:
        parent.report(**describe_failure(error))
        raise
    parent.report(id=node.id, ip=node.ip, head_address=node.head_address)
    signal.signal(signal.SIGTERM, lambda *_: node.raylet.terminate())
    # A raylet takes a minute to accept that a new head has replaced its own, so this asks sooner.
    # While no head answers, the node's games go on, and there is no reason to leave.
    while config.spec.head_address is None or not node.is_rejected_by_head():
        time.sleep(_CHECK_PERIOD)
    os._exit(1)


def _start(config: NodeConfig, parent: Parent) -> BareNode:
    def exit_with(process: subprocess.Popen[bytes], name: str) -> None:
        process.wait()
        cause = _first_error(log_folder(config.folder), name)
        parent.report(error=f"Ray's {name} ended while starting: {cause}", retryable=True)
        os._exit(1)

    def watch(process: subprocess.Popen[bytes], name: str) -> None:
        threading.Thread(target=exit_with, args=(process, name), daemon=True).start()

    spec = config.spec
    return BareNode(
        head_address=spec.head_address,
        port=spec.port,
        ip=spec.ip,
        cores=spec.cores,
        folder=config.folder,
        sockets=config.sockets,
        on_process=watch,
    )


def _first_error(logs: Path, name: str) -> str:
    """The first line that a process wrote to standard error, or logged as critical."""
    lines = [
        line.strip()
        for path in sorted(logs.glob(f"{name}.*"))
        for line in path.read_text(errors="replace").splitlines()
        if line.strip() and (path.suffix == ".err" or " C " in line[:32])
    ]
    return lines[0][:400] if lines else "it gave no reason"


if __name__ == "__main__":
    main()
