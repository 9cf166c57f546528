"""A league's evening, line by line: wait for a round, play it, and wait again."""

import asyncio

from clueless.refusal import Refused
from clueless.v1.league_pb2 import League
from clueless_client.connection.session import Session
from clueless_client.plain.table_loop import show_table
from clueless_client.plain.terminal import Terminal
from clueless_client.presenter import league_page
from clueless_client.presenter.league_night import CHOICES, LeagueNight
from clueless_client.presenter.text import listed

_QUIT = ("quit", "exit", "q")
_ACTIONS = {each.word: each.action for each in CHOICES}


async def play_league(session: Session, league: League, terminal: Terminal) -> None:
    night, seat_is_kept = LeagueNight(session, league), False
    await night.arrive()
    terminal.say(league_page.title(night.league))
    try:
        while code := await _Wait(night, terminal).run():
            terminal.say()
            table = await show_table(session, code, terminal, stay_at_end=False)
            if not table.game.is_over:
                seat_is_kept = table.quitting_keeps_seat
                break
    finally:
        if message := await night.close(seat_is_kept=seat_is_kept):
            terminal.say(message)


class _Wait:
    def __init__(self, night: LeagueNight, terminal: Terminal) -> None:
        self._night = night
        self._terminal = terminal
        self._shown: list[str] = []

    async def run(self) -> str:
        """Returns the code of the game that the player has joined, or "" if they quit first."""
        game = asyncio.create_task(self._night.next_game(self._show, self._terminal.say))
        typing = asyncio.create_task(self._read_lines())
        try:
            done, _ = await asyncio.wait([game, typing], return_when=asyncio.FIRST_COMPLETED)
            return game.result() if game in done else typing.result()
        except asyncio.CancelledError:
            # Ctrl-C is one more way to quit.
            self._terminal.say()
            if task := asyncio.current_task():
                task.uncancel()
            return ""
        finally:
            game.cancel()
            typing.cancel()

    def _show(self) -> None:
        """Prints the parts that have changed, so that a check-in does not repeat the standings."""
        night, terminal = self._night, self._terminal
        league, season = night.league, night.league.season
        words = [f"{each.word} ({each.label.lower()})" for each in night.choices]
        played = len(season.rounds)
        tables = [
            "\n".join(league_page.standings(league, night.session.player.id)) if played else "",
            "\n".join(league_page.round_lines(season, played)) if played else "",
        ]
        sentences = [
            league_page.checked_in(league),
            f"{night.status} Type {listed([*words, 'quit'], 'or')}.",
        ]
        for part in tables:
            if part and part not in self._shown:
                terminal.draw(f"\n{part}")
        for part in sentences:
            if part not in self._shown:
                terminal.say(part)
        self._shown = [*tables, *sentences]
        terminal.prompt()

    async def _read_lines(self) -> str:
        terminal = self._terminal
        while not terminal.exhausted:
            line = terminal.peek()
            word = (line or "").casefold()
            # Any other piped line is a move, and waits for the game.
            if line is None or not (terminal.interactive or word in (*_QUIT, *_ACTIONS)):
                await terminal.more()
                continue
            terminal.take()
            if word in _QUIT:
                break
            await self._carry_out(word)
        return ""

    async def _carry_out(self, word: str) -> None:
        if word not in _ACTIONS:
            self._shown = []
            self._show()
            return
        try:
            await self._night.do(_ACTIONS[word])
        except Refused as refused:
            self._terminal.say(str(refused))
        self._terminal.prompt()
