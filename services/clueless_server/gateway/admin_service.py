"""The calls of AdminService."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from google.protobuf.message import Message

from clueless.refusal import Refused
from clueless.table.codes import read_code
from clueless.v1 import admin_pb2 as api
from clueless.v1 import refusal_pb2 as why
from clueless.v1.stored_pb2 import Command
from clueless_server.gateway import rpc
from clueless_server.gateway.callers import Context, Door, bearer_token, same_secret
from clueless_server.gateway.fleet import Fleet
from clueless_server.gateway.placement import Node
from clueless_server.gateway.router import Router
from clueless_server.logs import log
from clueless_server.store import draining, leases
from clueless_server.store.connection import Store

SERVICE = api.DESCRIPTOR.services_by_name["AdminService"]


@dataclass
class AdminService:
    token: str
    door: Door
    store: Store
    fleet: Fleet
    router: Router

    def handlers(self) -> dict[str, Any]:
        answers: dict[str, Callable[[Any], Awaitable[Message]]] = {
            "GetStatus": self._get_status,
            "DrainNode": self._drain_node,
            "CallOffGame": self._call_off_game,
        }
        return {
            method.name: rpc.unary(method, partial(self._admitted, answers[method.name]))
            for method in SERVICE.methods
        }

    async def _admitted(
        self, answer: Callable[[Any], Awaitable[Message]], request: Any, context: Context
    ) -> Message:
        await self.door.admit_anyone(context)
        if not same_secret(bearer_token(context), self.token):
            raise Refused(why.REASON_BAD_TOKEN, "That is not this server's admin token.")
        return await answer(request)

    async def _get_status(self, _: api.GetStatusRequest) -> Message:
        await self.fleet.refresh()
        roster = self.fleet.roster
        status = api.GetStatusResponse(
            nodes=map(self._describe, self.fleet.nodes),
            gateways=roster.gateways,
            stored_games=roster.stored_games,
        )
        for actor in list(roster.actors.values()):
            games = sorted(await leases.owned_by(self.store, actor.id))
            status.actors.add(
                id=actor.id, node=actor.node, shared=actor.shared, pid=actor.pid, games=games
            )
        return status

    async def _drain_node(self, request: api.DrainNodeRequest) -> Message:
        name, nodes = request.node.strip(), self.fleet.nodes
        matches = [node for node in nodes if node.address == name]
        matches = matches or [node for node in nodes if name and node.id.startswith(name)]
        if len(matches) != 1:
            problem = "Several nodes match that: use an id." if matches else "No node matches that."
            raise Refused(why.REASON_NO_SUCH_NODE, problem)
        await draining.mark(self.store, matches[0].id)
        await self.fleet.refresh()
        log.info("node draining", node=matches[0].id)
        return api.DrainNodeResponse(node=self._describe(matches[0]))

    async def _call_off_game(self, request: api.CallOffGameRequest) -> Message:
        code = read_code(request.code)
        await self.router.submit(code, Command(call_off=Command.Plain()))
        log.info("game called off", game=code)
        return api.CallOffGameResponse()

    def _describe(self, node: Node) -> api.NodeStatus:
        is_draining = node.id in self.fleet.roster.draining
        return api.NodeStatus(
            id=node.id, address=node.address, cores=node.cores, draining=is_draining
        )
