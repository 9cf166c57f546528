"""Everything that relies on Ray's private parts, which is why Ray's minor version is pinned.

`ray start` always adds a dashboard, which asks cloud metadata addresses where it is, and two agents
that games have no use for. Ray has no public way to leave them out. This module therefore:

- subclasses the private `Node`, and builds its `RayParams` with private settings;
- patches `services.start_ray_process`, to replace the agents and to watch what Ray starts;
- patches `services.get_node_ip_address`, which would look for a route to a public address;
- replaces the quoting of the command that starts an actor, which follows the rules of Windows;
- writes the port files that a raylet expects from its agent;
- passes `_temp_dir` to `ray.init`, and calls `ray.put` to have Ray's lazy imports done;
- asks the node's private client of the head whether the head still knows the node;
- knows a raylet's command line, the folder of Ray's logs, and how Ray words three errors.

tests/server/launch/test_ray_internals.py names whichever of these an upgrade changes.
"""

# Ray's private modules have few annotations, and some of those are wrong.
# mypy: disable-error-code="attr-defined, no-untyped-call, arg-type"

import shlex
import socket
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

import psutil

from clueless_server.settings import RAY_NAMESPACE

AGENT_FLAGS = ("--dashboard_agent_command", "--runtime_env_agent_command")
AGENT_PORTS = (
    "METRICS_AGENT_PORT_NAME",
    "METRICS_EXPORT_PORT_NAME",
    "DASHBOARD_AGENT_LISTEN_PORT_NAME",
)
# The head hands these to every node.
SYSTEM_CONFIG = {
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
_OBJECT_STORE_BYTES = 80 * 2**20
# A raylet must have agents, but any process that stays alive will do. This one waits for standard
# input to close, which happens when the server ends.
_IDLE_AGENT = '/bin/sh -c "read -r _"'

OnProcess = Callable[[subprocess.Popen[bytes], str], None]


class BareNode:
    """A running Ray node with no dashboard and no agents. A process can start only one.

    It is the head if `head_address` is None. `on_process` gets each process that Ray starts, with
    its name.
    """

    def __init__(
        self,
        *,
        head_address: str | None,
        port: int,
        ip: str | None,
        cores: int | None,
        folder: Path,
        sockets: Path,
        on_process: OnProcess,
    ) -> None:
        from ray._private import services
        from ray._private.parameter import RayParams

        is_head = head_address is None
        ip = ip or services.get_node_ip_address(head_address)
        _patch_services(ip, on_process)
        params = RayParams(
            gcs_address=head_address,
            gcs_server_port=port if is_head else None,
            node_ip_address=ip,
            num_cpus=cores,
            num_gpus=0,
            object_store_memory=_OBJECT_STORE_BYTES,
            temp_dir=str(folder),
            # Ray opens the folder of its sockets to all users, so it must lie inside a private one.
            raylet_socket_name=str(sockets / "ray" / "raylet"),
            plasma_store_socket_name=str(sockets / "ray" / "store"),
            include_log_monitor=False,
            no_monitor=True,
            webui="",
            runtime_env_agent_port=_unused_port(ip),
            _system_config=SYSTEM_CONFIG if is_head else None,
        )
        node = self._node = _node_class()(
            params, head=is_head, shutdown_at_exit=False, spawn_reaper=False
        )
        self.id: str = node.node_id
        self.ip: str = node.node_ip_address
        self.head_address: str = node.gcs_address
        self.raylet: subprocess.Popen[bytes] = node.all_processes["raylet"][0].process

    def is_rejected_by_head(self) -> bool:
        """Whether the head says that this node is not one of its own. Silence is not rejection."""
        from ray import NodeID

        try:
            return not self._node.get_gcs_client().check_alive(
                [NodeID.from_hex(self.id)], timeout=1
            )[0]
        except Exception as error:
            return "WrongClusterID" in str(error)


def connect_driver(head_address: str, node_folder: str) -> None:
    """Joins Ray through the node that keeps its files in this folder. Others may run here too."""
    import ray

    ray.init(
        address=head_address,
        namespace=RAY_NAMESPACE,
        configure_logging=False,
        log_to_driver=False,
        _temp_dir=node_folder,
    )
    # Ray imports its serialisers on first use, when the process may have no files to spare.
    ray.put(None)


def local_node_ids(ip: str | None) -> list[str]:
    """Finds the Ray nodes of this machine without asking the head, which may be gone."""
    found = []
    for process in psutil.process_iter(["name", "cmdline"]):
        if process.info["name"] == "raylet":
            flags = dict(word.partition("=")[::2] for word in process.info["cmdline"] or ())
            if "--node_id" in flags and ip in (None, flags.get("--node_ip_address")):
                found.append(flags["--node_id"])
    return found


def log_folder(node_folder: Path) -> Path:
    return node_folder / "session_latest" / "logs"


def is_wrong_token(error: Exception) -> bool:
    return type(error).__name__ == "AuthenticationError"


def is_wrong_version(error: Exception) -> bool:
    return str(error).lstrip().startswith("Version mismatch")


def _patch_services(ip: str, on_process: OnProcess) -> None:
    from ray._private import services

    start_process = services.start_ray_process

    def start_without_agents(command: list[str], name: str, **options: Any) -> Any:
        started = start_process([_replace_agent(word) for word in command], name, **options)
        on_process(started.process, name)
        return started

    services.start_ray_process = start_without_agents  # type: ignore[assignment]
    services.get_node_ip_address = lambda address=None: ip
    # A raylet splits commands as a shell does, so a quote in the path of Python must be escaped.
    subprocess.list2cmdline = shlex.join  # type: ignore[assignment]


def _replace_agent(argument: str) -> str:
    flag = argument.partition("=")[0]
    return f"{flag}={_IDLE_AGENT}" if flag in AGENT_FLAGS else argument


def _node_class() -> Any:
    from ray import _raylet
    from ray._private.node import Node

    class NodeWithoutDashboard(Node):
        def start_api_server(self, **_: Any) -> None:
            pass

        def start_raylet(self, *args: Any, **options: Any) -> None:
            # A raylet waits to hear which ports its agent took, and -1 tells it that there is none.
            for port in AGENT_PORTS:
                name = getattr(_raylet, port)
                _raylet.persist_port(self.get_session_dir_path(), self.node_id, name, -1)
            super().start_raylet(*args, **options)

    return NodeWithoutDashboard


def _unused_port(ip: str) -> int:
    """A port that this process holds for life, and on which nothing listens."""
    holder = socket.socket(socket.AF_INET6 if ":" in ip else socket.AF_INET)
    holder.bind((ip, 0))
    port: int = holder.getsockname()[1]
    holder.detach()
    return port
