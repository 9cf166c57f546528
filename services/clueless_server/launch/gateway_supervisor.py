"""Keeps a server's gateway processes running on the same ports."""

import asyncio
import contextlib
from collections.abc import Callable, Mapping
from dataclasses import replace

from clueless_server.launch.processes.handshake import configure
from clueless_server.launch.processes.lifetime import first_of
from clueless_server.launch.processes.workspace import Workspace
from clueless_server.launch.ray.node import RayNode, environment
from clueless_server.logs import log
from clueless_server.settings import GatewaySettings, Ports, StartupError

_STOP_TIMEOUT = 20.0
_FIRST_PAUSE = 0.2
_LONGEST_PAUSE = 10.0


class GatewaySupervisor:
    def __init__(
        self,
        workspace: Workspace,
        ray_env: Mapping[str, str],
        count: int,
        on_listening: Callable[[Ports], None],
    ) -> None:
        self._workspace = workspace
        self._env = environment(workspace, "gateway", ray_env)
        self._count = count
        self._on_listening = on_listening
        self._processes: dict[int, asyncio.subprocess.Process] = {}
        self._serving: set[int] = set()
        self._ports: Ports | None = None

    async def warm_up(self) -> None:
        """Starts the processes that are missing, which load their code and then wait."""
        for number in range(self._count):
            await self._process(number)

    async def run(self, settings: GatewaySettings, node: RayNode) -> None:
        """Serves until cancelled. Only the very first gateway may revoke the leases it finds."""
        settings = replace(self._with_ports(settings), share_port=self._count > 1)
        try:
            await self.warm_up()
            self._ports = await self._start(0, settings, node)
            settings = replace(self._with_ports(settings), exclusive_redis=False)
            for number in range(1, self._count):
                await self._start(number, settings, node)
            self._on_listening(self._ports)
            await first_of(*(self._supervise(n, settings, node) for n in range(self._count)))
        finally:
            await self.stop()

    async def stop(self) -> None:
        await asyncio.gather(*(self._stop(number) for number in list(self._processes)))

    def _with_ports(self, settings: GatewaySettings) -> GatewaySettings:
        """Once the first gateway has its ports, every later one takes the same."""
        if self._ports is None:
            return settings
        grpc, web = self._ports
        return replace(settings, port=grpc, web_port=web, web_port_may_change=False)

    async def _process(self, number: int) -> asyncio.subprocess.Process:
        if number not in self._processes:
            module = "clueless_server.launch.gateway_process"
            self._processes[number] = await self._workspace.spawn(module, self._env)
        return self._processes[number]

    async def _start(self, number: int, settings: GatewaySettings, node: RayNode) -> Ports:
        if settings.metrics_port:
            settings = replace(settings, metrics_port=settings.metrics_port + number)
        process = await self._process(number)
        config = (settings, node.head_address, str(node.folder))
        try:
            report = await configure(process, config, "a gateway")
        except BaseException:
            await self._stop(number)
            raise
        self._serving.add(number)
        return Ports(**report)

    async def _supervise(self, number: int, settings: GatewaySettings, node: RayNode) -> None:
        while True:
            status = await self._processes[number].wait()
            await self._stop(number)
            # If Ray's death is the cause, this task is cancelled during the pause.
            await asyncio.sleep(pause := _FIRST_PAUSE)
            log.warning("a gateway died; starting another", status=status)
            while number not in self._processes:
                try:
                    await self._start(number, settings, node)
                except StartupError as error:
                    log.error("a gateway did not start; trying again", cause=str(error))
                    await asyncio.sleep(pause := min(2 * pause, _LONGEST_PAUSE))

    async def _stop(self, number: int) -> None:
        process = self._processes[number]
        assert process.stdin is not None
        process.stdin.close()
        if number in self._serving:
            self._serving.discard(number)
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(process.wait(), _STOP_TIMEOUT)
        with contextlib.suppress(ProcessLookupError):
            process.kill()
        await process.wait()
        del self._processes[number]
