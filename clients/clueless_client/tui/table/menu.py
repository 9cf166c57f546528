"""The table's menu: everything that a player or a host can do, other than make a move."""

from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from textual.containers import VerticalGroup

from clueless.v1.table_pb2 import Member, Stage
from clueless_client.presenter.followed import FollowedGame
from clueless_client.presenter.wording import member_name
from clueless_client.tui.dialogs.choose import Choose, Pick
from clueless_client.tui.dialogs.confirm import Confirm
from clueless_client.tui.dialogs.notes import Notes
from clueless_client.tui.widgets.players import Players, is_offline
from clueless_client.tui.widgets.text import TextLabel

if TYPE_CHECKING:
    from clueless_client.tui.table.screen import TableScreen

Command = Callable[[], Awaitable[object]]


def can_skip(game: FollowedGame) -> bool:
    out = {seat.character for seat in game.view.position.seats if seat.out}
    people = [each for each in game.table.members if not (each.bot or each.left)]
    return bool(game.me) and all(each.resigned or each.character in out for each in people)


def can_unpause(game: FollowedGame) -> bool:
    hosted = any(m.player_id == game.table.host and m.connected for m in game.table.members)
    return game.table.paused and bool(game.me) and (game.is_host or not hosted)


async def offer(table: "TableScreen") -> None:
    game = table.game
    about = VerticalGroup(Players(game), TextLabel(f"{game.words.settings()}.", classes="faint"))
    if command := await table.ask(Choose(f"Game {game.code}", list(_commands(table)), about)):
        await command()


def _commands(table: "TableScreen") -> Iterator[Pick[Command]]:
    game = table.game
    if game.table.stage == Stage.STAGE_PLAYING and game.me:
        yield from _at_play(table, game.me)
    if game.view.seat:
        yield Pick(partial(write_notes, table), "Notes", "for your seat alone")
    if not game.is_over:
        yield Pick(partial(invite, table), "Invite", "the command for friends to run")
        if game.me and game.view.seat and not game.is_out:
            yield Pick(partial(_resign, table), "Resign", "give up, but stay to watch")
        if game.me:
            yield Pick(partial(_leave, table), "Leave", "give up your seat for good")
        if game.is_host:
            yield Pick(partial(_end, table), "End the game", "for everyone, with no winner")
    kept = "your seat is kept" if game.me and not (game.is_over or game.table.starts_ms) else ""
    yield Pick(partial(stop_for_now, table), "Quit", kept)


def _at_play(table: "TableScreen", me: Member) -> Iterator[Pick[Command]]:
    game = table.game
    client, code = game.client, game.code
    if me.away:
        yield Pick(partial(client.reclaim_seat, code), "Take your seat back", "from the bot")
    if can_unpause(game):
        yield Pick(partial(client.pause_game, code, False), "Go on", "end the pause")
    elif game.is_host:
        yield Pick(partial(client.pause_game, code, True), "Pause", "stop play and the clocks")
    if can_skip(game):
        yield Pick(partial(client.skip_to_end, code), "Skip to the end", "the bots finish at once")
    if not me.resigned:
        yield Pick(
            partial(client.set_auto_answer, code, not me.auto_answer),
            f"Turn auto-answer {'off' if me.auto_answer else 'on'}",
            "once you are out, the server shows your cards",
        )
    if game.is_host and _absent(game):
        yield Pick(partial(_lend, table), "Lend a seat", "a bot plays for someone who is offline")


def _absent(game: FollowedGame) -> list[Member]:
    return [m for m in game.table.members if is_offline(game, m) and not (m.away or m.resigned)]


async def _lend(table: "TableScreen") -> None:
    game = table.game
    picks = [Pick(m.player_id, member_name(m), game.words.name(m.character)) for m in _absent(game)]
    dialog = Choose("Lend whose seat to a bot?", picks)
    if player_id := await table.ask(dialog, lambda: _absent(game)):
        await game.client.lend_seat(game.code, player_id)


async def write_notes(table: "TableScreen") -> None:
    # It stays open when the game ends, as closing it would lose what was written.
    await table.ask(Notes(table.game), lambda: True)


async def invite(table: "TableScreen") -> None:
    command = table.session.invitation(table.game.code)
    if table.game.table.stage != Stage.STAGE_LOBBY:
        command = command.replace(" join ", " watch ", 1)
    table.app.copy_to_clipboard(command)
    table.show_message(f"Copied, if your terminal allows it:\n{command}")


async def _resign(table: "TableScreen") -> None:
    if await table.ask(Confirm("Resign", "You can watch, but not play on.", "Resign")):
        await table.game.client.resign(table.game.code)


async def _end(table: "TableScreen") -> None:
    game = table.game
    if await table.ask(Confirm("End the game", "It ends for everyone, with no winner.", "End it")):
        if game.table.stage == Stage.STAGE_LOBBY:
            await _go_after(table, game.client.end_game)
        else:
            await game.client.end_game(game.code)


async def _leave(table: "TableScreen") -> None:
    question = "You give up your seat for good. To keep it, quit instead."
    if await table.ask(Confirm("Leave", question, "Leave")) and await _may_stop_serving(table):
        await _go_after(table, table.game.client.leave_game)


async def _go_after(table: "TableScreen", request: Callable[[str], Awaitable[int]]) -> None:
    table.leaving = True
    try:
        await table.game.wait_for_update(await request(table.game.code))
        table.finish()
    finally:
        table.leaving = False


async def stop_for_now(table: "TableScreen") -> None:
    game = table.game
    if game.me and game.table.starts_ms:
        # A seat kept in a quick match would leave strangers waiting for nobody.
        await _go_after(table, game.client.leave_game)
        return
    if game.me and game.table.stage == Stage.STAGE_PLAYING:
        clock = " The turn clock runs on." if game.table.clock_seconds else ""
        if not await table.ask(Confirm("Quit", f"Your seat is kept.{clock}", "Quit")):
            return
    if await _may_stop_serving(table):
        table.finish()


async def _may_stop_serving(table: "TableScreen") -> bool:
    game, private = table.game, table.session.private
    others = any(m.connected and m.player_id != game.player_id for m in game.table.members)
    if not (private and private.lan and others) or game.is_over:
        return True
    warning = "The server runs on this computer. When clueless exits, it stops for everyone."
    return bool(await table.ask(Confirm("You are the server", warning, "Go anyway")))
