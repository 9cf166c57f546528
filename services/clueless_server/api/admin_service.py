"""The calls of AdminService."""

from dataclasses import dataclass
from typing import Any

from google.protobuf.message import Message

from clueless.refusal import Refused
from clueless.table.codes import read_code
from clueless.v1 import admin_pb2 as pb
from clueless.v1 import refusal_pb2 as why
from clueless.v1.stored_pb2 import Command
from clueless_server.api.auth import Authenticator, Caller, same_secret
from clueless_server.api.club.moderation import Moderation
from clueless_server.api.club.service import Handlers
from clueless_server.logs import log
from clueless_server.routing.fleet import Fleet
from clueless_server.routing.placement import Node
from clueless_server.routing.router import Router
from clueless_server.store.cluster import draining
from clueless_server.store.connection import Store
from clueless_server.store.games import ownership
from clueless_server.store.games.census import Census


@dataclass
class AdminService:
    descriptor = pb.DESCRIPTOR.services_by_name["AdminService"]

    admin_token: str
    auth: Authenticator
    store: Store
    fleet: Fleet
    router: Router
    moderation: Moderation

    async def call(self, method: str, token: str, address: str, request: Any) -> Message:
        admin = self.auth.anonymous(address)
        if not same_secret(token, self.admin_token):
            raise Refused(why.REASON_BAD_TOKEN, "That is not this server's admin token.")
        handlers: Handlers = {
            "GetStatus": self._get_status,
            "DrainNode": self._drain_node,
            "CallOffGame": self._call_off_game,
            "FindPlayers": self.moderation.find_players,
            "Moderate": self.moderation.moderate,
            "ListReports": self.moderation.list_reports,
            "CloseReport": self.moderation.close_report,
            "GetAdminLog": self.moderation.get_admin_log,
        }
        return await handlers[method](admin, request)

    async def _get_status(self, _admin: Caller, _: pb.GetStatusRequest) -> Message:
        await self.fleet.refresh()
        membership, census = self.fleet.membership, Census(self.store)
        await census.take()
        status = pb.GetStatusResponse(
            nodes=map(self._describe, self.fleet.nodes),
            gateways=membership.gateways,
            stored_games=census.games,
        )
        for actor in list(membership.actors.values()):
            games = sorted(await ownership.owned_by(self.store, actor.id))
            status.actors.add(
                id=actor.id, node=actor.node, shared=actor.shared, pid=actor.pid, games=games
            )
        return status

    async def _drain_node(self, admin: Caller, request: pb.DrainNodeRequest) -> Message:
        name, nodes = request.node.strip(), self.fleet.nodes
        matches = [node for node in nodes if node.address == name]
        matches = matches or [node for node in nodes if name and node.id.startswith(name)]
        if len(matches) != 1:
            problem = "Several nodes match that: use an id." if matches else "No node matches that."
            raise Refused(why.REASON_NO_SUCH_NODE, problem)
        await draining.mark(self.store, matches[0].id)
        await self.fleet.refresh()
        log.info("node draining", node=matches[0].id)
        await self.moderation.record(admin, "drain", matches[0].id)
        return pb.DrainNodeResponse(node=self._describe(matches[0]))

    async def _call_off_game(self, admin: Caller, request: pb.CallOffGameRequest) -> Message:
        code = read_code(request.code)
        await self.router.submit(code, Command(call_off=Command.Plain()))
        log.info("game called off", game=code)
        await self.moderation.record(admin, "end", code)
        return pb.CallOffGameResponse()

    def _describe(self, node: Node) -> pb.NodeStatus:
        is_draining = node.id in self.fleet.membership.draining
        return pb.NodeStatus(
            id=node.id, address=node.address, cores=node.cores, draining=is_draining
        )
