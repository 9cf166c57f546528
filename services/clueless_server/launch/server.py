"""`serve`: gateways, and whichever of Redis and Ray the operator does not bring."""

import asyncio
from dataclasses import dataclass, replace
from pathlib import Path

from clueless_server.launch import cluster_roles as roles
from clueless_server.launch.addresses import check_free, is_loopback
from clueless_server.launch.announcement import Announcement
from clueless_server.launch.gateway_supervisor import GatewaySupervisor
from clueless_server.launch.processes.lifetime import first_of
from clueless_server.launch.processes.workspace import Workspace, open_workspace
from clueless_server.launch.ray.node import (
    NodeSpec,
    cluster_environment,
    private_environment,
    run_node,
)
from clueless_server.launch.redis.embedded import embedded_redis
from clueless_server.logs import log
from clueless_server.settings import GatewaySettings, StartupError

_HAND_OVER_TIMEOUT = 5.0


@dataclass(frozen=True, kw_only=True)
class Plan:
    # An empty Redis URL in these asks for an embedded Redis.
    settings: GatewaySettings
    gateways: int
    data_dir: Path | None
    node: NodeSpec
    # This is the embedded Redis's ceiling, in bytes. None takes a share of the machine's memory.
    redis_memory: int | None = None


async def serve(plan: Plan) -> None:
    settings = plan.settings
    in_cluster = plan.node.head_address is not None
    if in_cluster:
        roles.check_token()
        roles.check_node_ip(plan.node)
    settings = _check_ports(plan)
    if redis_url := settings.actors.redis_url:
        from clueless_server.launch.redis.external import wait_for_redis

        await wait_for_redis(redis_url, wait_if_down=in_cluster)
    with open_workspace(plan.data_dir) as workspace:
        if settings.tls_cert is None and not is_loopback(settings.host):
            log.warning(
                "listening beyond loopback without TLS: others on the network can read tokens and"
                " cards; see --tls-cert"
            )
        announce = Announcement(workspace, settings)
        if in_cluster:
            gateways = GatewaySupervisor(
                workspace, cluster_environment(plan.node), plan.gateways, announce
            )
            await roles.stay_in_cluster(
                workspace, plan.node, lambda node: gateways.run(settings, node)
            )
        elif redis_url:
            await _serve_on_own_ray(workspace, plan, settings, announce)
        else:
            async with embedded_redis(workspace, plan.redis_memory) as redis_url:
                actors = replace(settings.actors, redis_url=redis_url)
                settings = replace(settings, actors=actors, exclusive_redis=True)
                await _serve_on_own_ray(workspace, plan, settings, announce)


async def _serve_on_own_ray(
    workspace: Workspace, plan: Plan, settings: GatewaySettings, announce: Announcement
) -> None:
    ray_env = private_environment()
    gateways = GatewaySupervisor(workspace, ray_env, plan.gateways, announce)
    try:
        await gateways.warm_up()
        async with run_node(workspace, plan.node, ray_env) as node:
            try:
                await first_of(node.wait_for_exit(), gateways.run(settings, node))
            except asyncio.CancelledError:
                if not settings.exclusive_redis:
                    await roles.hand_over(node.id, settings.actors.redis_url, _HAND_OVER_TIMEOUT)
                raise
    finally:
        await gateways.stop()
    raise StartupError("Ray has stopped; every game is saved, so start the server again")


def _check_ports(plan: Plan) -> GatewaySettings:
    """Returns the settings, with any free web port if the default one is taken."""
    settings = plan.settings
    check_free(settings.host, settings.port)
    if settings.metrics_port:
        for number in range(plan.gateways):
            check_free(settings.host, settings.metrics_port + number, "--metrics-port")
    if settings.web_port:
        try:
            check_free(settings.host, settings.web_port, "--web-port")
        except StartupError:
            if not settings.web_port_may_change:
                raise
            return replace(settings, web_port=0)
    return settings
