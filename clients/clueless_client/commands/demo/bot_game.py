"""Runs a game between bots that are ordinary clients, and prints what a spectator sees."""

import asyncio
import functools
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from google.protobuf.json_format import MessageToDict

from clueless.detective import make_bot
from clueless.v1.table_pb2 import BotLevel
from clueless_client.commands.shared.running import notify, say, say_json
from clueless_client.connection.connecting import open_client, sign_in_as_guest, temporary_server
from clueless_client.connection.options import ConnectOptions, Hosting
from clueless_client.library.bots import play_bot
from clueless_client.library.client import Client
from clueless_client.plain.board import board_picture
from clueless_client.presenter.followed import FollowedGame, follow
from clueless_client.presenter.game_options import (
    GameOptions,
    count_players,
    create_table,
    edition_file,
    read_edition,
)
from clueless_client.presenter.narration import Tone


async def run_demo(
    options: ConnectOptions,
    game_options: GameOptions,
    players: int | None,
    level: BotLevel.ValueType,
    *,
    as_json: bool,
) -> None:
    async with _server(options, Hosting(edition_file=edition_file(game_options.edition))) as client:
        edition = read_edition(game_options.edition, await client.list_editions())
        guests = [client.guest() for _ in range(count_players(players, edition))]
        for number, guest in enumerate(guests, 1):
            await sign_in_as_guest(guest, f"Bot {number}", options.password)
        spectator = await sign_in_as_guest(client, options.name or "Spectator", options.password)
        host, *others = guests
        code = await create_table(host, game_options, edition)
        for guest in others:
            await guest.join_game(code)
        await host.start_game(code)
        bot = functools.partial(make_bot, level)
        async with follow(client, code, spectator.id) as game:
            bots = [play_bot(each, code, bot, pause=game_options.bot_pause or 0) for each in guests]
            tasks = [asyncio.create_task(work) for work in bots]
            printer = asyncio.create_task(_print_json(game) if as_json else _print_story(game))
            try:
                await asyncio.gather(printer, *tasks)
            finally:
                for task in (printer, *tasks):
                    task.cancel()
                await asyncio.gather(printer, *tasks, return_exceptions=True)


@asynccontextmanager
async def _server(options: ConnectOptions, hosting: Hosting) -> AsyncIterator[Client]:
    if options.server:
        async with open_client(options, notify, hosting) as (client, _, _):
            yield client
    else:
        async with temporary_server(notify, hosting) as client:
            yield client


async def _print_story(game: FollowedGame) -> None:
    say(f"Game {game.code}: {game.edition.title}. {game.edition.story}\n")
    say(board_picture(game.shown_edition, game.view.position.tokens))
    async for lines in game.changes():
        for line in lines:
            if line.tone != Tone.TABLE:
                say(f"\n{line.text}" if line.tone == Tone.TURN else line.text)
        if game.is_over:
            return


async def _print_json(game: FollowedGame) -> None:
    printed = 0
    async for _ in game.changes():
        for event in game.events[printed:]:
            say_json({"event": MessageToDict(event, preserving_proto_field_name=True)})
        printed = len(game.events)
        if game.is_over:
            break
    position = game.view.position
    envelope = position.ending.envelope
    say_json(
        {
            "game": game.code,
            "edition": game.edition.id,
            "winner": position.ending.winner or None,
            "envelope": [envelope.suspect, envelope.weapon, envelope.room],
            "turns": position.turn.number,
        }
    )
