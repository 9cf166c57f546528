"""One game, kept up to date for a front end to show."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from clueless.detective import Notepad
from clueless.refusal import Refused
from clueless.rules import Rulebook
from clueless.rules.refusals import accusing_place
from clueless.v1.action_pb2 import Action
from clueless.v1.edition_pb2 import Edition
from clueless.v1.event_pb2 import Event
from clueless.v1.refusal_pb2 import REASON_BANNED, REASON_NOT_SEATED
from clueless.v1.table_pb2 import Member, Stage, Table
from clueless.v1.view_pb2 import Desk, Mark, Update, View
from clueless_client.library.client import Client
from clueless_client.library.stream import OUTAGE_SECONDS
from clueless_client.presenter.draw_spaces import as_shown
from clueless_client.presenter.moves import Choice, menu
from clueless_client.presenter.narration import Line, chat_line, narrate
from clueless_client.presenter.suggestions import Suggestions
from clueless_client.presenter.waiting import waiting_for
from clueless_client.presenter.wording import Wording


@asynccontextmanager
async def follow(client: Client, code: str, player_id: str) -> AsyncIterator["FollowedGame"]:
    """Follows a game from its first event, and yields it once it is up to date."""
    game = FollowedGame(client, code, player_id)
    async with game._stream:
        reader = asyncio.create_task(game._read())
        try:
            await game.until(lambda: game._caught_up)
            yield game
        finally:
            reader.cancel()
            await asyncio.wait([reader])


class FollowedGame:
    """A game's view, events, story and desk, kept up to date from its stream.

    The attributes always agree with one another, because they change together, between awaits.
    """

    book: Rulebook
    words: Wording

    def __init__(self, client: Client, code: str, player_id: str) -> None:
        self.client = client
        self.player_id = player_id
        self.view = View()
        self.desk = Desk()
        self.events: list[Event] = []
        self.story: list[Line] = []
        self.suggestions = Suggestions()
        self.connected = True
        self._stream = client.follow(code, on_connection=self._set_connected)
        self._digest: str | None = None
        self._caught_up = False
        self._unread: list[Update] = []
        self._notepad: Notepad | None = None
        self._events_observed = 0
        self._notepad_for: tuple[Rulebook, str] | None = None
        self._viewed_at = time.monotonic()
        self._change = asyncio.Event()
        self._failure: Exception | None = None

    @property
    def code(self) -> str:
        return self.view.table.code

    @property
    def edition(self) -> Edition:
        return self.book.edition

    @property
    def shown_edition(self) -> Edition:
        """The edition with its board as this game uses it, which is the one to draw."""
        return self.words.edition

    @property
    def table(self) -> Table:
        return self.view.table

    @property
    def me(self) -> Member | None:
        """The viewer's entry at the table. A spectator has none, nor does someone who has left."""
        members = self.table.members
        return next((m for m in members if m.player_id == self.player_id and not m.left), None)

    @property
    def is_host(self) -> bool:
        return self.table.host == self.player_id

    @property
    def is_out(self) -> bool:
        seats = self.view.position.seats
        out = any(each.out for each in seats if each.character == self.view.seat)
        return out or bool(self.me and self.me.resigned)

    @property
    def is_over(self) -> bool:
        return self.table.stage in (Stage.STAGE_FINISHED, Stage.STAGE_CLOSED)

    @property
    def is_shut_out(self) -> bool:
        """Says whether the server shows this player no more, so that the view is out of date."""
        reasons = (REASON_NOT_SEATED, REASON_BANNED)
        return isinstance(self._failure, Refused) and self._failure.reason in reasons

    @property
    def must_act(self) -> bool:
        resigned = self.me is None or self.me.resigned
        return self.view.HasField("legal") and not self.table.paused and not resigned

    @property
    def notepad(self) -> Notepad:
        """The notepad, brought up to date with every event so far. Its `sheet` gives the marks."""
        owner = (self.book, self.view.seat)
        if self._notepad is None or self._notepad_for != owner:
            self._notepad, self._notepad_for, self._events_observed = Notepad(*owner), owner, 0
        for event in self.events[self._events_observed :]:
            if event.public or self.view.seat:
                self._notepad.observe(event)
        self._events_observed = len(self.events)
        return self._notepad

    def is_offline(self, member: Member) -> bool:
        """Says whether a member is another person whose client is not connected."""
        mine = member.player_id == self.player_id
        return not (member.connected or member.bot or member.left or mine or self.is_over)

    def why_not_move(self, verb: str) -> str:
        """Explains why the menu has no choice with this verb."""
        if self.must_act and verb == "accuse" and not self.book.accuse_anywhere:
            return f"You can accuse only from {accusing_place(self.book)}, on your turn."
        doing = {
            "suggest": self.words.suggest,
            "use_power": "use a power",
            "end_turn": "end your turn",
        }.get(verb, verb.partition("_")[0])
        return f"You cannot {doing} now. {self.waiting_for()}"

    def own_marks(self) -> dict[tuple[str, str], str]:
        """Returns the player's own symbols, by card and holder."""
        return {(mark.card, mark.holder): mark.symbol for mark in self.desk.marks}

    def menu(self) -> list[Choice]:
        return menu(self.book, self.view, self.words) if self.must_act else []

    def waiting_for(self) -> str:
        return waiting_for(self.view, self.words)

    def seconds_left(self) -> float | None:
        """Returns the time until the turn clock runs out or a quick match starts.

        There is no telling without a connection, or once the deadline has passed: a server that
        was away gives the time back.
        """
        deadline = self.table.deadline_ms or self.table.starts_ms
        if not deadline or not self.connected:
            return None
        left = (deadline - self.view.now_ms) / 1000 - (time.monotonic() - self._viewed_at)
        return left if left > 0 else None

    async def act(self, action: Action, prompt: int | None = None) -> None:
        """Answers a prompt (the open one, unless given), and waits until the view shows it."""
        prompt = prompt or self.view.position.prompt.id
        await self.wait_for_update(await self._stream.act(prompt, action, patience=OUTAGE_SECONDS))

    async def mark(self, card: str, holder: str, symbol: str) -> None:
        marks = [Mark(card=card, holder=holder, symbol=symbol)]
        self._update_desk(await self.client.write_notes(self.code, marks=marks))

    async def edit_notes(self, before: str, after: str) -> None:
        self._update_desk(await self.client.edit_notes(self.code, before, after))

    async def tell_team(self, text: str) -> None:
        self._update_desk(await self.client.send_team_chat(self.code, text))

    async def wait_for_update(self, seq: int) -> None:
        """Waits for an update, such as the one that a call on the client made."""
        await self.until(lambda: self.view.seq >= seq)

    async def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            await self.changed()

    async def changed(self) -> None:
        """Waits for the next change of any kind. Raises if the game can be followed no longer."""
        if not self._failure:
            await self._change.wait()
        if self._failure:
            raise self._failure

    async def changes(self, position: int = 0) -> AsyncIterator[list[Line]]:
        """Yields the story's new lines, at once and then after every change, even if there are
        none.

        The first list starts at line `position`.
        """
        while True:
            change, lines = self._change, self.story[position:]
            position += len(lines)
            yield lines
            if change is self._change:
                await self.changed()

    def _notify_change(self) -> None:
        change, self._change = self._change, asyncio.Event()
        change.set()

    def _set_connected(self, connected: bool) -> None:
        self.connected = connected
        self._notify_change()

    async def _read(self) -> None:
        try:
            async for news in self._stream:
                if news.HasField("desk"):
                    self._update_desk(news.desk)
                elif news.HasField("caught_up"):
                    await self._update_view(news.caught_up)
                else:
                    self._unread.append(news.update)
                    if self._caught_up and news.update.HasField("view"):
                        await self._update_view(news.update.view)
        except Exception as error:
            self._failure = error
            self._notify_change()

    async def _update_view(self, view: View) -> None:
        viewed_at = time.monotonic()
        if view.table.edition_digest != self._digest:
            answer = await self.client.get_edition(view.table.code)
            self.book, self._digest = Rulebook(answer.edition), answer.digest
        if not self._caught_up and view.seat:
            # The stream may send the desk only after this view, and front ends need both to start.
            self._update_desk((await self.client.get_view(view.table.code)).desk)
        if self.view.seat and not view.seat:
            self.desk = Desk()
        self.view, self._viewed_at = view, viewed_at
        shown = as_shown(self.edition, view.position)
        self.words = Wording(shown, view.table, view.seat, self.player_id)
        for update in self._unread:
            self.events += update.events
            self.suggestions.observe(update.events)
            self.story += narrate(update.events, self.words)
        self._unread.clear()
        if not self._caught_up:
            self.story += [chat_line(each.chat, team=True) for each in self.desk.team_chat]
        self._caught_up = True
        self._notify_change()

    def _update_desk(self, desk: Desk) -> None:
        if desk.revision <= self.desk.revision:
            return
        last_number = self.desk.team_chat[-1].number if self.desk.team_chat else 0
        self.desk = desk
        if self._caught_up:
            self.story += [
                chat_line(m.chat, team=True) for m in desk.team_chat if m.number > last_number
            ]
        self._notify_change()
