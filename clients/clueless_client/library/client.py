"""Every call of the players' API, as one guest."""

import copy
import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Self

import grpc
from google.protobuf.message import Message

from clueless.refusal import Refused
from clueless.v1 import service_pb2 as api
from clueless.v1.action_pb2 import Action
from clueless.v1.analysis_pb2 import NotepadSheet, RulesSection
from clueless.v1.coach_pb2 import Coaching, Puzzle, SolvedNotes
from clueless.v1.edition_pb2 import Edition
from clueless.v1.refusal_pb2 import REASON_STALE_NOTES
from clueless.v1.table_pb2 import BotLevel, Settings
from clueless.v1.view_pb2 import Desk, Mark, Replay
from clueless_client.library.address import Address
from clueless_client.library.connection import Connection, Response, new_request_id
from clueless_client.library.grpc_connection import GrpcConnection
from clueless_client.library.methods import path_of
from clueless_client.library.notes import merge_notes
from clueless_client.library.stream import GameStream

_MERGE_TRIES = 10


class Client:
    """One guest of one server. Make it inside a running event loop.

    `address` is HOST:PORT for gRPC, or the URL of the server's page, to connect as a browser does.

    Every failure is a `Refused`. Each attempt at a call may take `timeout` seconds. After a
    temporary failure the call is retried, under the same request id, for `patience` seconds. Until
    the server has answered once, nothing is retried. A call that returns an int returns the number
    of the update that it made.
    """

    def __init__(
        self,
        address: str,
        *,
        token: str = "",
        tls: bool = False,
        ca_file: str | os.PathLike[str] | None = None,
        timeout: float = 10.0,
        patience: float = 30.0,
    ) -> None:
        roots = Path(ca_file).read_bytes() if ca_file else None
        self._connection: Connection
        if "://" in address:
            # aiohttp is slow to import, and the terminal's commands do without it.
            from clueless_client.library.web_connection import WebConnection, read_url

            self._connection = WebConnection(read_url(address), roots, timeout, patience)
        else:
            secure = grpc.ssl_channel_credentials(roots) if tls or ca_file else None
            self._connection = GrpcConnection(Address.parse(address), secure, timeout, patience)
        self._owns_connection = True
        self.token = token

    @property
    def address(self) -> str:
        return self._connection.place

    def guest(self, token: str = "") -> Self:
        """Another guest on this client's connection, which lasts until this client closes."""
        other = copy.copy(self)
        other._owns_connection = False
        other.token = token
        return other

    async def close(self) -> None:
        if self._owns_connection:
            await self._connection.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def call(self, request: Message, answer: type[Response]) -> Response:
        """Sends any request of GameService, AccountService, RecordService or LeagueService.

        `answer` is the type of its response. A request whose `request_id` is empty is sent with a
        new one.
        """
        if getattr(request, "request_id", None) == "":
            # If the caller's own message kept the id, sending it again would count as a retry.
            request = copy.deepcopy(request)
            setattr(request, "request_id", new_request_id())  # noqa: B010 - any request type
        return await self._connection.call(path_of(request, answer), request, answer, self.token)

    async def sign_in(
        self, name: str, *, password: str = "", device: str = "A Python program"
    ) -> api.Player:
        """Becomes a new guest. Keep `token` to be the same one later.

        `password` is the server's, and `device` is this client's label in the guest's devices.
        """
        request = api.SignInRequest(name=name, password=password, device=device)
        response = await self.call(request, api.SignInResponse)
        self.token = response.token
        return response.player

    async def get_player(self) -> api.Player:
        """Returns this guest's id, name, games and wins."""
        return (await self.call(api.GetPlayerRequest(), api.GetPlayerResponse)).player

    async def list_editions(self) -> list[Edition]:
        """Returns the editions that games can be created with, the default first."""
        response = await self.call(api.ListEditionsRequest(), api.ListEditionsResponse)
        return list(response.editions)

    async def get_edition(self, code: str) -> api.GetEditionResponse:
        """Returns a game's `edition`, and its `digest`."""
        return await self.call(api.GetEditionRequest(code=code), api.GetEditionResponse)

    async def list_games(
        self,
        listing: api.Listing.ValueType = api.Listing.LISTING_OPEN,
        *,
        page_size: int = 0,
        page_token: str = "",
    ) -> api.ListGamesResponse:
        """Returns one page of `games`, newest first, and the `next_page_token`."""
        request = api.ListGamesRequest(listing=listing, page_size=page_size, page_token=page_token)
        return await self.call(request, api.ListGamesResponse)

    async def get_view(self, code: str) -> api.GetViewResponse:
        """Returns this guest's `view` of a game, and their `desk`."""
        return await self.call(api.GetViewRequest(code=code), api.GetViewResponse)

    async def get_replay(self, code: str) -> Replay:
        """Returns a finished game with every card visible."""
        return (await self.call(api.GetReplayRequest(code=code), api.GetReplayResponse)).replay

    async def get_notepad(self, code: str, *, explain: str = "") -> NotepadSheet:
        """Returns this guest's notepad. `explain` names a card whose boxes get reasons."""
        request = api.GetNotepadRequest(code=code, explain=explain)
        return (await self.call(request, api.GetNotepadResponse)).sheet

    async def get_hint(self, code: str) -> api.GetHintResponse:
        """Returns the expert's `action` for the open `prompt`, and its `reason`."""
        return await self.call(api.GetHintRequest(code=code), api.GetHintResponse)

    async def get_review(self, code: str) -> api.GetReviewResponse:
        """Returns what the `seats` of a finished game could have known."""
        return await self.call(api.GetReviewRequest(code=code), api.GetReviewResponse)

    async def get_coaching(self, code: str, seat: str = "") -> Coaching:
        """Returns the coach's account of a seat in a finished game, or else of this guest's."""
        request = api.GetCoachingRequest(code=code, seat=seat)
        return (await self.call(request, api.GetCoachingResponse)).coaching

    async def solve_notes(self, notes: str, *, edition: str = "", explain: str = "") -> SolvedNotes:
        """Works out a real table's notes, in plain text. A mistake in them is the `problem`."""
        request = api.SolveNotesRequest(notes=notes, edition=edition, explain=explain)
        return (await self.call(request, api.SolveNotesResponse)).solved

    async def get_puzzle(self, id: str = "") -> Puzzle:
        """Returns a puzzle such as "hard-12", or else today's, with its answer."""
        return (await self.call(api.GetPuzzleRequest(id=id), api.GetPuzzleResponse)).puzzle

    async def get_rules(self, edition: str = "", *, code: str | None = None) -> list[RulesSection]:
        """Returns the rules of an edition or, if `code` is given, of that game."""
        request = api.GetRulesRequest(edition=edition, code=code)
        return list((await self.call(request, api.GetRulesResponse)).sections)

    async def get_server_info(self) -> api.GetServerInfoResponse:
        """Returns the server's ports, and what else a client needs in order to reach it."""
        return await self.call(api.GetServerInfoRequest(), api.GetServerInfoResponse)

    def follow(
        self,
        code: str,
        *,
        after_seq: int = 0,
        on_connection: Callable[[bool], None] | None = None,
    ) -> GameStream:
        """Follows a game, as a player or a spectator. Use it with `async with`.

        `on_connection` is called with False when the connection is lost, and True when it is back.
        """
        return GameStream(self._connection, self.token, code, after_seq, on_connection)

    async def create_game(self, settings: Settings | None = None, *, character: str = "") -> str:
        """Opens a lobby with this guest as its host, and returns its code."""
        request = api.CreateGameRequest(settings=settings, character=character)
        return (await self.call(request, api.CreateGameResponse)).code

    async def quick_match(self, edition: str = "", *, rated: bool = False) -> str:
        """Takes a seat with whoever else is waiting, and returns the game's code.

        A rated match has no bots, so this waits until other accounts come, or it is cancelled.
        """
        request = api.QuickMatchRequest(request_id=new_request_id(), edition=edition, rated=rated)
        while True:
            if code := (await self.call(request, api.QuickMatchResponse)).code:
                return code

    async def rematch(self, code: str) -> str:
        """Takes a seat in the game that follows a finished one, and returns its code."""
        return (await self.call(api.RematchRequest(code=code), api.RematchResponse)).code

    async def decline_rematch(self, code: str) -> int:
        """Declines the rematch that a finished game offers, or withdraws from it."""
        request = api.DeclineRematchRequest(code=code)
        return (await self.call(request, api.DeclineRematchResponse)).seq

    async def join_game(self, code: str, *, character: str = "", team: int = 0) -> int:
        """Takes a seat in a lobby. A guest who has one keeps it."""
        request = api.JoinGameRequest(code=code, character=character, team=team)
        return (await self.call(request, api.JoinGameResponse)).seq

    async def pick_character(self, code: str, character: str) -> int:
        """Chooses a character in the lobby."""
        request = api.PickCharacterRequest(code=code, character=character)
        return (await self.call(request, api.PickCharacterResponse)).seq

    async def pick_team(self, code: str, team: int) -> int:
        """Moves to team 1 or 2 in the lobby."""
        request = api.PickTeamRequest(code=code, team=team)
        return (await self.call(request, api.PickTeamResponse)).seq

    async def add_bot(
        self, code: str, level: BotLevel.ValueType = BotLevel.BOT_LEVEL_EASY, *, character: str = ""
    ) -> int:
        """Host only: seats a bot."""
        request = api.AddBotRequest(code=code, level=level, character=character)
        return (await self.call(request, api.AddBotResponse)).seq

    async def remove_player(self, code: str, player_id: str) -> int:
        """Host only: removes a person or a bot from the lobby."""
        request = api.RemovePlayerRequest(code=code, player_id=player_id)
        return (await self.call(request, api.RemovePlayerResponse)).seq

    async def change_settings(self, code: str, settings: Settings) -> int:
        """Host only: replaces all of the lobby's settings."""
        request = api.ChangeSettingsRequest(code=code, settings=settings)
        return (await self.call(request, api.ChangeSettingsResponse)).seq

    async def start_game(self, code: str) -> int:
        """Host only: deals the cards."""
        return (await self.call(api.StartGameRequest(code=code), api.StartGameResponse)).seq

    async def act(self, code: str, prompt: int, action: Action) -> int:
        """Answers a prompt. `GameStream.act` does the same at less cost."""
        request = api.ActRequest(code=code, prompt=prompt, action=action)
        return (await self.call(request, api.ActResponse)).seq

    async def resign(self, code: str) -> int:
        """Gives the game up, but keeps the seat's view of it."""
        return (await self.call(api.ResignRequest(code=code), api.ResignResponse)).seq

    async def leave_game(self, code: str) -> int:
        """Gives the seat up."""
        return (await self.call(api.LeaveGameRequest(code=code), api.LeaveGameResponse)).seq

    async def set_auto_answer(self, code: str, enabled: bool) -> int:
        """Lets the server show the seat's cards while it is out."""
        request = api.SetAutoAnswerRequest(code=code, enabled=enabled)
        return (await self.call(request, api.SetAutoAnswerResponse)).seq

    async def skip_to_end(self, code: str) -> int:
        """Lets the bots finish without pausing, once every person is out."""
        return (await self.call(api.SkipToEndRequest(code=code), api.SkipToEndResponse)).seq

    async def pause_game(self, code: str, paused: bool = True) -> int:
        """Host only: stops play, or lets it go on."""
        request = api.PauseGameRequest(code=code, paused=paused)
        return (await self.call(request, api.PauseGameResponse)).seq

    async def end_game(self, code: str) -> int:
        """Host only: ends the game without a winner, or closes the lobby."""
        return (await self.call(api.EndGameRequest(code=code), api.EndGameResponse)).seq

    async def lend_seat(self, code: str, player_id: str) -> int:
        """Host only: lets a bot play for a disconnected person."""
        request = api.LendSeatRequest(code=code, player_id=player_id)
        return (await self.call(request, api.LendSeatResponse)).seq

    async def transfer_host(self, code: str, player_id: str) -> int:
        """Host only: makes another person the host."""
        request = api.TransferHostRequest(code=code, player_id=player_id)
        return (await self.call(request, api.TransferHostResponse)).seq

    async def set_clock(self, code: str, seconds: int) -> int:
        """Host only: sets the turn clock during play. With 0 there is none."""
        request = api.SetClockRequest(code=code, seconds=seconds)
        return (await self.call(request, api.SetClockResponse)).seq

    async def bar_spectators(self, code: str, barred: bool = True) -> int:
        """Host only: hides the game from everyone who has no seat, or lets them watch again."""
        request = api.BarSpectatorsRequest(code=code, barred=barred)
        return (await self.call(request, api.BarSpectatorsResponse)).seq

    async def reclaim_seat(self, code: str) -> int:
        """Takes the seat back from a bot."""
        return (await self.call(api.ReclaimSeatRequest(code=code), api.ReclaimSeatResponse)).seq

    async def send_chat(self, code: str, text: str) -> int:
        """Says something to the table."""
        request = api.SendChatRequest(code=code, text=text)
        return (await self.call(request, api.SendChatResponse)).seq

    async def send_team_chat(self, code: str, text: str) -> Desk:
        """Says something to this guest's team alone."""
        request = api.SendTeamChatRequest(code=code, text=text)
        return (await self.call(request, api.SendTeamChatResponse)).desk

    async def write_notes(
        self,
        code: str,
        *,
        marks: Iterable[Mark] = (),
        notes: str | None = None,
        revision: int | None = None,
    ) -> Desk:
        """Changes some of the seat's marks and, if `notes` is given, replaces its notes.

        Given a desk's `revision`, it is refused if the notes have changed since then.
        """
        request = api.WriteNotesRequest(code=code, marks=marks, notes=notes, revision=revision)
        return (await self.call(request, api.WriteNotesResponse)).desk

    async def edit_notes(self, code: str, before: str, after: str) -> Desk:
        """Saves an edit of the seat's notes, and keeps what a teammate changed meanwhile."""
        tries = 0
        while True:
            desk = (await self.get_view(code)).desk
            merged = merge_notes(before, after, desk.notes)
            try:
                return await self.write_notes(code, notes=merged, revision=desk.revision)
            except Refused as refused:
                tries += 1
                if refused.reason != REASON_STALE_NOTES or tries == _MERGE_TRIES:
                    raise
