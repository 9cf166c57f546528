"""`clueless-server head`, `worker` and `hand-over`."""

from typing import Annotated

import typer

from clueless_server.commands import options
from clueless_server.commands.options import option
from clueless_server.commands.running import fail, require_server_platform, run_role

# Ray's own default, 6379, is also Redis's.
DEFAULT_HEAD_PORT = 6380

RedisUrl = Annotated[
    str, option("--redis-url", "The cluster's Redis.", parser=options.redis_url, metavar="URL")
]


def head(
    head_port: Annotated[
        int,
        option(
            "--head-port", "Where workers and gateways join.", min=1, max=65_535, metavar="PORT"
        ),
    ] = DEFAULT_HEAD_PORT,
    node_ip: options.NodeIp = None,
    json_logs: options.JsonLogs = False,
    exit_with_parent: options.ExitWithParent = False,
) -> None:
    """Run a cluster's Ray head. It holds no games. Needs RAY_AUTH_TOKEN."""
    require_server_platform()
    from clueless_server.launch import cluster_roles as roles
    from clueless_server.launch.addresses import network_address
    from clueless_server.launch.ray.node import NodeSpec

    spec = NodeSpec(port=head_port, ip=node_ip or network_address(), cores=0)
    run_role(roles.head(spec), json_logs=json_logs, exit_with_parent=exit_with_parent)


def worker(
    ray_address: Annotated[
        str,
        option("--ray-address", "The head.", parser=options.ray_address, metavar="HOST:PORT"),
    ],
    redis_url: RedisUrl,
    cores: options.Cores = None,
    node_ip: options.NodeIp = None,
    drain_timeout: options.DrainTimeout = options.DRAIN_TIMEOUT,
    json_logs: options.JsonLogs = False,
    exit_with_parent: options.ExitWithParent = False,
) -> None:
    """Run games for a cluster, and hand them over on SIGTERM. Needs RAY_AUTH_TOKEN."""
    require_server_platform()
    from clueless_server.launch import cluster_roles as roles
    from clueless_server.launch.ray.node import NodeSpec

    spec = NodeSpec(head_address=ray_address, ip=node_ip, cores=cores)
    work = roles.worker(spec, redis_url, drain_timeout)
    run_role(work, json_logs=json_logs, exit_with_parent=exit_with_parent)


def hand_over(
    redis_url: RedisUrl,
    node_ip: Annotated[
        str | None,
        option(
            "--node-ip", "Which node, if several run here.", parser=options.ip_address, metavar="IP"
        ),
    ] = None,
    drain_timeout: options.DrainTimeout = options.DRAIN_TIMEOUT,
    json_logs: options.JsonLogs = False,
) -> None:
    """Empty the node that `ray start` runs on this machine, as a pod's preStop hook must."""
    require_server_platform()
    import asyncio

    from clueless_server import logs
    from clueless_server.launch import cluster_roles as roles
    from clueless_server.launch.ray.internals import local_node_ids

    logs.configure(json_logs)
    found = local_node_ids(node_ip)
    if len(found) != 1:
        fail(
            "several Ray nodes run here; choose with --node-ip"
            if found
            else "no Ray node runs here",
            json_logs=json_logs,
        )
    if not asyncio.run(roles.hand_over(found[0], redis_url, drain_timeout)):
        raise typer.Exit(1)
