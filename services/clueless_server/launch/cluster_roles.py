"""The members of a cluster, which may start in any order and outlive the loss of the head."""

import asyncio
import contextlib
import os
from collections.abc import Awaitable, Callable
from pathlib import Path

from clueless_server.launch.addresses import check_free, split_address
from clueless_server.launch.processes.handshake import ChildFailed
from clueless_server.launch.processes.lifetime import Work, first_of
from clueless_server.launch.processes.workspace import Workspace, open_workspace
from clueless_server.launch.ray.node import NodeSpec, RayNode, cluster_environment, run_node
from clueless_server.logs import log
from clueless_server.settings import StartupError

_RETRY_PAUSE = 0.5
_LONGEST_PAUSE = 15.0


async def head(spec: NodeSpec) -> None:
    check_token()
    check_free("127.0.0.1" if spec.is_local else "0.0.0.0", spec.port, "--head-port")
    check_node_ip(spec)
    with open_workspace(None) as workspace:
        async with run_node(workspace, spec, cluster_environment(spec)) as node:
            print(f"head listening on {node.head_address}", flush=True)
            await node.wait_for_exit()
    raise StartupError("Ray's head has stopped; start it again, and every game comes back")


async def worker(spec: NodeSpec, redis_url: str, drain_timeout: float) -> None:
    from clueless_server.launch.redis.external import wait_for_redis
    from clueless_server.launch.redis.monitors import log_worker_events

    async def work(node: RayNode) -> None:
        print(f"worker {node.id[:8]} at {node.ip} joined {node.head_address}", flush=True)
        await log_worker_events(redis_url, node.id)

    async def leave(node: RayNode) -> None:
        log.warning("this worker is stopping, and is being drained first")
        if await hand_over(node.id, redis_url, drain_timeout):
            log.warning("this worker has handed its games over")

    check_token()
    check_node_ip(spec)
    await wait_for_redis(redis_url, wait_if_down=True)
    with open_workspace(None) as workspace:
        await stay_in_cluster(workspace, spec, work, leave)


async def stay_in_cluster(
    workspace: Workspace,
    spec: NodeSpec,
    work: Callable[[RayNode], Work],
    leave: Callable[[RayNode], Awaitable[object]] | None = None,
) -> None:
    """Runs `work` on a node of the cluster, and again on a new node whenever that one is lost."""
    assert spec.head_address is not None
    pause = _RETRY_PAUSE
    while True:
        await _wait_for_head(spec.head_address)
        try:
            async with run_node(workspace, spec, cluster_environment(spec)) as node:
                try:
                    await first_of(node.wait_for_exit(), work(node))
                except asyncio.CancelledError:
                    if leave:
                        await leave(node)
                    raise
            log.warning("lost the Ray cluster; joining it again", head=spec.head_address)
            pause = _RETRY_PAUSE
        except ChildFailed as failure:
            log.warning("could not join the Ray cluster; trying again", cause=str(failure))
            pause = min(2 * pause, _LONGEST_PAUSE)
        await asyncio.sleep(pause)


async def hand_over(node_id: str, redis_url: str, timeout: float) -> bool:
    """Lets the node's actors release their games, so that nobody waits for a lease to run out."""
    import redis

    from clueless_server.store.cluster.draining import drain

    try:
        await drain(redis_url, node_id, timeout)
    except (TimeoutError, OSError, redis.RedisError) as error:
        log.warning("games were not handed over; they will be taken over", cause=repr(error))
        return False
    return True


def check_node_ip(spec: NodeSpec) -> None:
    if spec.ip:
        check_free(spec.ip, 0)


def check_token() -> None:
    if os.environ.get("RAY_AUTH_MODE", "token") != "token":
        return
    usual_file = Path.home() / ".ray" / "auth_token"
    if not (
        os.environ.get("RAY_AUTH_TOKEN")
        or os.environ.get("RAY_AUTH_TOKEN_PATH")
        or os.path.exists(usual_file)  # noqa: PTH110 - Path.exists raises if home is unreadable
    ):
        raise StartupError(
            "a cluster needs a shared secret: set RAY_AUTH_TOKEN to the same random text for the"
            " head, every worker and every gateway"
        )


async def _wait_for_head(address: str) -> None:
    host, port = split_address(address)
    told = False
    while True:
        with contextlib.suppress(OSError):
            _, writer = await asyncio.wait_for(asyncio.open_connection(host, port), 5)
            writer.close()
            return
        if not told:
            log.warning("waiting for Ray's head", head=address)
            told = True
        await asyncio.sleep(_RETRY_PAUSE)
