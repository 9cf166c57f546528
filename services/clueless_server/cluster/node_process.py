"""The process that starts one Ray node and lives as long as that node does.

`ray start` always adds a dashboard, which asks cloud metadata addresses where it is, and two
agents that games have no use for. Leaving them out takes Ray's private `Node`, which this file
alone touches, and which is why Ray's minor version is pinned.
"""

# Ray's private modules have few annotations, and some of those are wrong.
# mypy: disable-error-code="attr-defined, no-untyped-call, arg-type"

import os
import signal
import socket
import subprocess
import threading
import time
from pathlib import Path
from typing import Any

from clueless_server.cluster.node import NodeOrders, describe_failure
from clueless_server.embedded.channel import Parent

_CHECK_PERIOD = 1.0
_OBJECT_STORE_BYTES = 80 * 2**20
_AGENT_FLAGS = ("--dashboard_agent_command", "--runtime_env_agent_command")
# A raylet insists on having agents, but is content with any process that stays alive.
# This one waits for standard input to close, which it does when the server ends.
_IDLE_AGENT = '/bin/sh -c "read -r _"'
# The head hands these to every node.
_RAY_SETTINGS = {
    "enable_metrics_collection": False,
    "enable_worker_prestart": False,
    "prestart_worker_first_driver": False,
    "task_events_report_interval_ms": 0,
    "event_stats": False,
    "health_check_period_ms": 1000,
    "maximum_gcs_destroyed_actor_cached_count": 200,
    # Ray would kill actors when other programs fill the machine's memory.
    "memory_monitor_refresh_ms": 0,
}


def _without_agent(argument: str) -> str:
    flag = argument.partition("=")[0]
    return f"{flag}={_IDLE_AGENT}" if flag in _AGENT_FLAGS else argument


def _dead_port(ip: str) -> int:
    """A port that this process holds for life, and on which nothing listens."""
    holder = socket.socket(socket.AF_INET6 if ":" in ip else socket.AF_INET)
    holder.bind((ip, 0))
    port: int = holder.getsockname()[1]
    holder.detach()
    return port


def _last_words(logs: Path, name: str) -> str:
    lines = [
        line.strip()
        for path in sorted(logs.glob(f"{name}.*"))
        for line in path.read_text(errors="replace").splitlines()
        if line.strip() and (path.suffix == ".err" or " C " in line[:32])
    ]
    return lines[0][:400] if lines else "it gave no reason"


def _start(orders: NodeOrders, parent: Parent) -> Any:
    from ray import _raylet
    from ray._private import services
    from ray._private.node import Node
    from ray._private.parameter import RayParams

    start_process = services.start_ray_process

    def start_and_watch(command: list[str], name: str, **options: Any) -> Any:
        started = start_process([_without_agent(word) for word in command], name, **options)
        threading.Thread(target=watch, args=(started.process, name), daemon=True).start()
        return started

    def watch(process: subprocess.Popen[bytes], name: str) -> None:
        process.wait()
        cause = _last_words(orders.folder / "session_latest" / "logs", name)
        parent.report(error=f"Ray's {name} ended while starting: {cause}", may_pass=True)
        os._exit(1)

    class BareNode(Node):
        def start_api_server(self, **_: Any) -> None:
            pass

        def start_raylet(self, *args: Any, **options: Any) -> None:
            # A raylet waits to hear which ports its agent took; -1 is Ray's way to say none.
            for name in (
                _raylet.METRICS_AGENT_PORT_NAME,
                _raylet.METRICS_EXPORT_PORT_NAME,
                _raylet.DASHBOARD_AGENT_LISTEN_PORT_NAME,
            ):
                _raylet.persist_port(self.get_session_dir_path(), self.node_id, name, -1)
            super().start_raylet(*args, **options)

    services.start_ray_process = start_and_watch  # type: ignore[assignment]
    spec = orders.spec
    is_head = spec.head_address is None
    ip = spec.ip or services.get_node_ip_address(spec.head_address)
    # Or Ray works the address out again, by asking for a route to Google.
    services.get_node_ip_address = lambda address=None: ip
    params = RayParams(
        gcs_address=spec.head_address,
        gcs_server_port=spec.port if is_head else None,
        node_ip_address=ip,
        num_cpus=spec.cores,
        num_gpus=0,
        object_store_memory=_OBJECT_STORE_BYTES,
        temp_dir=str(orders.folder),
        # Ray opens the folder of its sockets to all users, so it must lie inside a private one.
        raylet_socket_name=str(orders.sockets / "ray" / "raylet"),
        plasma_store_socket_name=str(orders.sockets / "ray" / "store"),
        include_log_monitor=False,
        no_monitor=True,
        webui="",
        runtime_env_agent_port=_dead_port(ip),
        _system_config=_RAY_SETTINGS if is_head else None,
    )
    return BareNode(params, head=is_head, shutdown_at_exit=False, spawn_reaper=False)


def _disowned(node: Any) -> bool:
    """Whether a new head has replaced ours. The raylet would take a minute to accept that.

    While no head answers, the node's games go on, so there is no reason to leave yet.
    """
    from ray import NodeID

    try:
        return not node.get_gcs_client().check_alive([NodeID.from_hex(node.node_id)], timeout=1)[0]
    except Exception as error:
        return "WrongClusterID" in str(error)


def main() -> None:
    parent = Parent()
    orders = parent.orders()
    try:
        node = _start(orders, parent)
    except Exception as error:
        parent.report(**describe_failure(error))
        raise
    parent.report(id=node.node_id, ip=node.node_ip_address, head_address=node.gcs_address)
    raylet = node.all_processes["raylet"][0].process
    signal.signal(signal.SIGTERM, lambda *_: raylet.terminate())
    while orders.spec.head_address is None or not _disowned(node):
        time.sleep(_CHECK_PERIOD)
    os._exit(1)


if __name__ == "__main__":
    main()
