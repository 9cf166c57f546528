"""The unary calls of GameService."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from clueless.refusal import Refused
from clueless.table.codes import read_code
from clueless.table.text import read_name
from clueless.v1 import service_pb2 as api
from clueless.v1.refusal_pb2 import REASON_BAD_PASSWORD
from clueless.v1.stored_pb2 import Command
from clueless_server.gateway import rpc
from clueless_server.gateway.callers import Caller, Context, Door, same_secret
from clueless_server.gateway.limits import Limits
from clueless_server.gateway.lobbies import Lobbies
from clueless_server.gateway.readings import Readings
from clueless_server.gateway.router import Router
from clueless_server.gateway.submission import Actions, command_of
from clueless_server.settings import GatewaySettings
from clueless_server.store.guests import Guest, Guests

SERVICE = api.DESCRIPTOR.services_by_name["GameService"]

Answer = Callable[[Caller, Any], Awaitable[Message]]

_NEED_NO_TOKEN = ("SignIn", "ListEditions")
# A call whose request is one of Command's kinds goes to its game as that kind.
_COMMAND_KINDS = {
    field.message_type.name: field.name
    for field in reversed(Command.DESCRIPTOR.fields)
    if field.message_type
}


@dataclass
class GameService:
    settings: GatewaySettings
    door: Door
    limits: Limits
    guests: Guests
    router: Router
    actions: Actions
    lobbies: Lobbies
    readings: Readings

    def handlers(self) -> dict[str, Any]:
        answers: dict[str, Answer] = {
            "SignIn": self._sign_in,
            "GetPlayer": self._get_player,
            "ListEditions": self._list_editions,
            "GetEdition": lambda _, request: self.readings.edition(request.code),
            "CreateGame": self.lobbies.create_game,
            "ListGames": self.readings.list_games,
            "QuickMatch": self.lobbies.quick_match,
            "Rematch": lambda caller, r: self.lobbies.rematch(caller, r.code, r.request_id),
            "JoinGame": self._join_game,
            "Act": self._act,
            "SendTeamChat": self._send_team_chat,
            "WriteNotes": self._write_notes,
            "GetView": lambda caller, request: self.readings.view(caller, request.code),
            "GetReplay": self._get_replay,
        }
        handlers = {}
        for method in SERVICE.methods:
            if method.server_streaming:
                continue
            answer = answers.get(method.name) or partial(
                self._command,
                _COMMAND_KINDS[method.input_type.name],
                GetMessageClass(method.output_type),
            )
            admit = (
                self.door.admit_anyone if method.name in _NEED_NO_TOKEN else self.door.admit_guest
            )
            handlers[method.name] = rpc.unary(method, partial(self._admitted, admit, answer))
        return handlers

    async def _admitted(
        self,
        admit: Callable[[Context], Awaitable[Caller]],
        answer: Answer,
        request: Any,
        context: Context,
    ) -> Message:
        caller = await admit(context)
        if hasattr(request, "code"):
            request.code = read_code(request.code)
            await self.door.admit_to(caller, request.code)
        with self.door.counting_guesses(caller):
            return await answer(caller, request)

    async def _command(
        self, kind: str, response: Callable[..., Message], caller: Caller, request: Any
    ) -> Message:
        command = command_of(caller, kind, request)
        if kind == "send_chat":
            self.limits.chat.spend(caller.id)
        elif kind == "change_settings":
            command.edition_digest = await self.lobbies.digest_of(request.settings.edition)
        return response(seq=(await self.router.submit(request.code, command)).seq)

    async def _sign_in(self, caller: Caller, request: api.SignInRequest) -> Message:
        self.limits.sign_ins.spend(caller.address)
        if self.settings.password and not same_secret(request.password, self.settings.password):
            problem = "That is not the server's" if request.password else "This server needs a"
            raise Refused(REASON_BAD_PASSWORD, f"{problem} password.")
        guest, token = await self.guests.sign_in(read_name(request.name))
        return api.SignInResponse(token=token, player=api.Player(id=guest.id, name=guest.name))

    async def _get_player(self, caller: Caller, _: api.GetPlayerRequest) -> Message:
        return api.GetPlayerResponse(player=await self.guests.player(Guest(caller.id, caller.name)))

    async def _list_editions(self, _caller: Caller, _: api.ListEditionsRequest) -> Message:
        return api.ListEditionsResponse(editions=self.settings.editions.values())

    async def _join_game(self, caller: Caller, request: api.JoinGameRequest) -> Message:
        return api.JoinGameResponse(seq=await self.lobbies.join(caller, request.code, request))

    async def _act(self, caller: Caller, request: api.ActRequest) -> Message:
        return api.ActResponse(seq=(await self.actions.submit(caller, request.code, request)).seq)

    async def _send_team_chat(self, caller: Caller, request: api.SendTeamChatRequest) -> Message:
        self.limits.chat.spend(caller.id)
        desk = await self.readings.change_desk(caller, request.code, request)
        return api.SendTeamChatResponse(desk=desk)

    async def _write_notes(self, caller: Caller, request: api.WriteNotesRequest) -> Message:
        desk = await self.readings.change_desk(caller, request.code, request)
        return api.WriteNotesResponse(desk=desk)

    async def _get_replay(self, caller: Caller, request: api.GetReplayRequest) -> Message:
        self.limits.histories.spend(caller.id)
        return await self.readings.replay(caller, request.code)
