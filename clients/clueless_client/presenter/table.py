"""One player's time at one table: using its commands, inviting friends and quitting."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Iterable, Iterator
from typing import NamedTuple

from clueless.refusal import Refused
from clueless.v1.table_pb2 import Stage
from clueless_client.connection.links import opens_elsewhere
from clueless_client.connection.session import ASK_THE_HOST, Session
from clueless_client.presenter import commands, offers
from clueless_client.presenter.commands import Command
from clueless_client.presenter.followed import FollowedGame
from clueless_client.presenter.offers import Offer
from clueless_client.presenter.routine import Routine
from clueless_client.presenter.wording import member_name
from clueless_client.problem import Problem

SEAT_IS_KEPT = "Your seat is kept. Come back with:"
# Quitting waits no longer than this for the server to free a seat in a quick match.
_FREE_SEAT_SECONDS = 5


class Confirmation(NamedTuple):
    """A warning that the player must accept. `yes` names the choice that accepts it."""

    title: str
    text: str
    yes: str


# A front end passes one of these, which shows a confirmation and says whether it was accepted.
Confirm = Callable[[Confirmation], Awaitable[bool]]


class Invitation(NamedTuple):
    heading: str
    command: str


class TablePresenter:
    """Everything that a front end does to a table, other than make a move or a mark.

    A front end calls `arrive`, shows `offers`, calls `run` or `confirm_quit`, stops once `is_done`
    is true or `reason_to_exit` gives a reason, and calls `close` however it stops.
    """

    def __init__(self, session: Session, game: FollowedGame) -> None:
        self.session = session
        self.game = game
        self.routine = Routine(game, session.profile)
        # This becomes true when a command of the player's own ends their time at the table.
        self.is_done = False
        # This is true from the moment that such a command is sent, unless it then fails.
        self.is_leaving = False
        # After a rematch, this is the code of the game to open next.
        self.next_game = ""
        self._was_seated = game.me is not None
        # A front end shows this once, when the table opens.
        self.arrival_warning = ""

    async def arrive(self) -> None:
        """Finds the game's link, and saves the game."""
        await self.session.find_page()
        if self._was_seated:
            self.arrival_warning = self.session.moved_warning(self.game.code)
            self._remember(over=self.game.is_over)

    def _remember(self, *, over: bool) -> None:
        table = self.game.table
        people = sum(not member.bot for member in table.members)
        with_friends = people > 1 or table.stage == Stage.STAGE_LOBBY
        self.session.remember(table.code, over=over, with_friends=with_friends)

    @property
    def lost_connection_advice(self) -> str:
        return "" if self.session.private or self.game.is_host else ASK_THE_HOST

    @property
    def offers(self) -> dict[Command, Offer]:
        return offers.offers(self.game)

    def why_not(self, command: Command) -> str:
        return offers.why_not(self.game, command)

    def require(self, command: Command) -> Offer:
        """Returns a command's offer, or raises a Problem that says why there is none."""
        if offer := self.offers.get(command):
            return offer
        raise Problem(self.why_not(command))

    async def run(self, command: Command, *arguments: object, confirm: Confirm) -> None:
        """Carries out a command unless the player declines, and waits until the view shows it."""
        game = self.game
        offer = self.require(command)
        arguments = arguments or offer.arguments
        if not await _all_accepted(self._confirmations(command, arguments), confirm):
            return
        closes_lobby = command is commands.END_GAME and game.table.stage == Stage.STAGE_LOBBY
        leaves = closes_lobby or command is commands.LEAVE
        self.is_leaving |= leaves
        try:
            result = await command.call(game, *arguments)
            if isinstance(result, int):
                await self._wait_until_shown(result)
        except BaseException:
            self.is_leaving &= not leaves
            raise
        if isinstance(result, str):
            self.next_game = result
        self.is_done |= leaves or bool(self.next_game)

    async def _wait_until_shown(self, seq: int) -> None:
        try:
            await self.game.wait_for_update(seq)
        except Refused:
            if not self.ended_by_leaving:
                raise

    @property
    def ended_by_leaving(self) -> bool:
        """Says whether the stream ended because the player left a table with no spectators."""
        return self.is_leaving and self.game.is_shut_out

    async def confirm_quit(self, confirm: Confirm, *, by_key: bool = False) -> bool:
        """Gives the warnings about quitting, and says whether the player still wants to.

        A key is easily pressed by mistake, so `by_key` also asks before quitting a game in play.
        """
        confirmations = [*self._server_warning()]
        if by_key and self.game.me and self.game.table.stage == Stage.STAGE_PLAYING:
            text = f"Your seat is kept. {self.clock_warning}".rstrip()
            confirmations.insert(0, Confirmation("Quit", text, "Quit"))
        return await _all_accepted(confirmations, confirm)

    @property
    def in_quick_match_lobby(self) -> bool:
        """A league's lobby counts as one, since it too starts by itself and invites nobody."""
        return bool(self.game.table.starts_ms)

    @property
    def quitting_keeps_seat(self) -> bool:
        return bool(self.game.me) and not (self.game.is_over or self.in_quick_match_lobby)

    @property
    def clock_warning(self) -> str:
        """What a player who quits should know about the turn clock, if anything."""
        game = self.game
        runs = self.quitting_keeps_seat and game.table.clock_seconds and not game.table.paused
        if self.session.private and self.session.private.owned:
            return ""
        return "The turn clock runs on." if runs else ""

    def reason_to_exit(self) -> str:
        """Says why the player cannot stay, if the lobby has closed or their seat is gone."""
        game = self.game
        self._was_seated |= game.me is not None
        if game.table.stage == Stage.STAGE_CLOSED:
            return game.waiting_for()
        if self._was_seated and game.me is None:
            return f"You no longer have a seat in game {game.code}."
        return ""

    async def close(self) -> str:
        """Frees a quick match's seat and saves the game in the profile.

        It returns the command that leads back to the player's seat, if they still have one.
        """
        game = self.game
        self._was_seated |= game.me is not None
        if self.in_quick_match_lobby and commands.LEAVE in self.offers:
            # A seat that was kept would leave the other players waiting for someone who has gone.
            self.is_leaving = True
            with contextlib.suppress(Refused, TimeoutError):
                async with asyncio.timeout(_FREE_SEAT_SECONDS):
                    await game.wait_for_update(await game.client.leave_game(game.code))
        finished = game.is_over or game.me is None or game.is_shut_out
        if self._was_seated:
            self._remember(over=finished)
        return "" if finished else self.session.resume_command(game.code)

    def invitations(self) -> list[Invitation]:
        """Lists the commands that bring friends to this table. A finished game has none."""
        game, invitation = self.game, self.session.invitation
        if game.is_over:
            return []
        if game.table.stage == Stage.STAGE_LOBBY:
            return [Invitation("In a terminal, friends join with", invitation(game.code))]
        invitations = [Invitation("In a terminal, friends come back with", invitation(game.code))]
        if not game.table.settings.no_spectators:
            invitations.append(Invitation("Others watch with", invitation(game.code, "watch")))
        return invitations

    @property
    def link(self) -> str:
        """The link that brings anyone with a browser to this table, if there is one."""
        return "" if self.game.is_over else self.session.link(self.game.code)

    @property
    def invitation_warning(self) -> str:
        if not (self.game.is_host and self.session.is_loopback):
            return ""
        if self.link and opens_elsewhere(self.link):
            return "The command works only on this computer, so send the link."
        return "That address is this computer's own. For the local network, host with --lan."

    def _confirmations(
        self, command: Command, arguments: tuple[object, ...]
    ) -> Iterator[Confirmation]:
        game = self.game
        match command:
            case commands.RESIGN:
                yield Confirmation("Resign", "You can watch, but not play on.", "Resign")
            case commands.END_GAME:
                text = "The game ends for everyone, with no winner."
                yield Confirmation("End the game", text, "End it")
            case commands.REMOVE:
                for member in game.table.members:
                    if member.player_id in arguments and not member.bot:
                        text = f"{member_name(member)} will not be able to join this game again."
                        yield Confirmation("Remove", text, "Remove")
            case commands.LEAVE:
                # Leaving a lobby needs no warning, because the player can join it again.
                if game.table.stage != Stage.STAGE_LOBBY:
                    text = "You give up your seat for good. To keep it, quit instead."
                    yield Confirmation("Leave", text, "Leave")
                yield from self._server_warning()

    def _server_warning(self) -> Iterator[Confirmation]:
        game, private = self.game, self.session.private
        others = any(m.connected and m.player_id != game.player_id for m in game.table.members)
        if private and private.lan and others and not game.is_over:
            text = "The server runs on this computer, and stops when you go and clueless exits."
            yield Confirmation("You are the server", text, "Go anyway")


async def _all_accepted(confirmations: Iterable[Confirmation], confirm: Confirm) -> bool:
    for confirmation in confirmations:
        if not await confirm(confirmation):
            return False
    return True
