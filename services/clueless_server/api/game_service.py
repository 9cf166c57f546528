"""The unary calls of GameService: who may make each, and what answers it."""

import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from clueless.editions.summary import summary
from clueless.refusal import Refused
from clueless.table.codes import read_code
from clueless.table.text import read_name
from clueless.v1 import service_pb2 as pb
from clueless.v1.analysis_pb2 import RulesSection
from clueless.v1.refusal_pb2 import REASON_BAD_PASSWORD
from clueless.v1.stored_club_pb2 import PlayerRecord
from clueless.v1.stored_pb2 import Command
from clueless_server.api.analyses import Analyses
from clueless_server.api.auth import Authenticator, Caller, same_secret
from clueless_server.api.desks import Desks
from clueless_server.api.limits import Limits
from clueless_server.api.lobbies import Lobbies
from clueless_server.api.players import describe_player, read_device_label
from clueless_server.api.playing import Actions
from clueless_server.api.queries import Queries
from clueless_server.api.quick_matches import QuickMatches
from clueless_server.api.requests import command_of
from clueless_server.api.storage_quota import StorageQuota
from clueless_server.routing.router import Router
from clueless_server.settings import GatewaySettings
from clueless_server.store.connection import Store
from clueless_server.store.players.cache import PlayerCache
from clueless_server.store.players.tokens import new_token

Handler = Callable[[Caller, Any], Awaitable[Message]]

_NEED_NO_TOKEN = ("SignIn", "ListEditions", "GetRules", "GetServerInfo")
_STILL_SEARCHING = pb.QuickMatchResponse()
_TAKE_A_SEAT = ("CreateGame", "JoinGame", "QuickMatch", "Rematch")
# For each type of request, this names the first field of Command that holds one.
_COMMAND_KINDS = {
    field.message_type.name: field.name
    for field in reversed(Command.DESCRIPTOR.fields)
    if field.message_type
}


@dataclass
class GameService:
    descriptor = pb.DESCRIPTOR.services_by_name["GameService"]

    settings: GatewaySettings
    auth: Authenticator
    limits: Limits
    quota: StorageQuota
    store: Store
    players: PlayerCache
    router: Router
    actions: Actions
    lobbies: Lobbies
    quick_matches: QuickMatches
    queries: Queries
    desks: Desks
    analyses: Analyses
    # The ports are filled in once the listeners have bound them.
    info: pb.GetServerInfoResponse

    async def call(self, method: str, token: str, address: str, request: Any) -> Message:
        names_a_game = _names_a_game(request)
        if method in _NEED_NO_TOKEN and not names_a_game:
            caller = self.auth.anonymous(address)
        else:
            caller = await self.auth.authenticate(token, address)
        if names_a_game:
            request.code = read_code(request.code)
            await self.auth.check_guesses(caller, request.code)
        self.quota.check(address, method)
        if method in _TAKE_A_SEAT:
            caller = await self.auth.for_seat(caller)
        with self.auth.counting_guesses(caller):
            response = await self._handlers[method](caller, request)
        # A search that goes on has stored nothing.
        if response != _STILL_SEARCHING:
            self.quota.charge(address, method, request)
        return response

    @cached_property
    def _handlers(self) -> dict[str, Handler]:
        handlers: dict[str, Handler] = {
            "SignIn": self._sign_in,
            "GetPlayer": self._get_player,
            "ListEditions": self._list_editions,
            "GetEdition": self.queries.get_edition,
            "ListGames": self.queries.list_games,
            "GetView": self.queries.get_view,
            "GetReplay": self._get_replay,
            "GetNotepad": self.analyses.get_notepad,
            "GetHint": self.analyses.get_hint,
            "GetReview": self.analyses.get_review,
            "GetCoaching": self.analyses.get_coaching,
            "SolveNotes": self._solve_notes,
            "GetPuzzle": self.analyses.get_puzzle,
            "GetRules": self._get_rules,
            "GetServerInfo": self._get_server_info,
            "CreateGame": self.lobbies.create_game,
            "JoinGame": self.lobbies.join_game,
            "QuickMatch": self.quick_matches.find,
            "Rematch": self.lobbies.rematch,
            "DeclineRematch": self.lobbies.rematches.decline,
            "Act": self._act,
            "SendTeamChat": self._send_team_chat,
            "WriteNotes": self._write_notes,
        }
        # Every other call goes to its game as a command, and answers with the update's number.
        for method in self.descriptor.methods:
            if method.name not in handlers and not method.server_streaming:
                kind = _COMMAND_KINDS[method.input_type.name]
                response = GetMessageClass(method.output_type)
                handlers[method.name] = partial(self._command, kind, response)
        return handlers

    async def _command(
        self, kind: str, response: Callable[..., Message], caller: Caller, request: Any
    ) -> Message:
        command = command_of(caller, kind, request)
        if kind == "send_chat":
            self.limits.chat.spend(caller.id)
        elif kind == "change_settings":
            command.edition_digest = await self.lobbies.digest_of(request.settings)
        reply = await self.router.submit(request.code, command)
        if kind in ("leave_game", "end_game"):
            await self.lobbies.rematches.reconcile(request.code)
        return response(seq=reply.seq)

    async def _sign_in(self, caller: Caller, request: pb.SignInRequest) -> Message:
        self.limits.sign_ins.spend(caller.address)
        if self.settings.password and not same_secret(request.password, self.settings.password):
            problem = "That is not the server's" if request.password else "This server needs a"
            raise Refused(REASON_BAD_PASSWORD, f"{problem} password.")
        guest = PlayerRecord(id=secrets.token_hex(8), name=read_name(request.name))
        token, device = new_token(guest.id, read_device_label(request.device))
        guest.devices.append(device)
        await self.players.add_guest(guest)
        return pb.SignInResponse(token=token, player=pb.Player(id=guest.id, name=guest.name))

    async def _get_player(self, caller: Caller, _: pb.GetPlayerRequest) -> Message:
        return pb.GetPlayerResponse(player=await describe_player(self.store, caller))

    async def _list_editions(self, _caller: Caller, _: pb.ListEditionsRequest) -> Message:
        return pb.ListEditionsResponse(editions=self.settings.editions.values())

    async def _get_server_info(self, _caller: Caller, _: pb.GetServerInfoRequest) -> Message:
        return self.info

    async def _get_rules(self, caller: Caller, request: pb.GetRulesRequest) -> Message:
        if request.HasField("code"):
            of_game = pb.GetEditionRequest(code=request.code)
            edition = (await self.queries.get_edition(caller, of_game)).edition
        else:
            edition = self.lobbies.offered_edition(request.edition)
        return pb.GetRulesResponse(sections=(RulesSection(**s._asdict()) for s in summary(edition)))

    async def _solve_notes(self, caller: Caller, request: pb.SolveNotesRequest) -> Message:
        edition = self.lobbies.offered_edition(request.edition)
        return await self.analyses.solve_notes(caller, request, edition)

    async def _get_replay(self, caller: Caller, request: pb.GetReplayRequest) -> Message:
        self.limits.histories.spend(caller.id)
        return await self.queries.get_replay(caller, request)

    async def _act(self, caller: Caller, request: pb.ActRequest) -> Message:
        return pb.ActResponse(seq=(await self.actions.submit(caller, request.code, request)).seq)

    async def _send_team_chat(self, caller: Caller, request: pb.SendTeamChatRequest) -> Message:
        self.limits.chat.spend(caller.id)
        return pb.SendTeamChatResponse(desk=await self.desks.write(caller, request))

    async def _write_notes(self, caller: Caller, request: pb.WriteNotesRequest) -> Message:
        return pb.WriteNotesResponse(desk=await self.desks.write(caller, request))


def _names_a_game(request: Message) -> bool:
    field = request.DESCRIPTOR.fields_by_name.get("code")
    return field is not None and (not field.has_presence or request.HasField("code"))
