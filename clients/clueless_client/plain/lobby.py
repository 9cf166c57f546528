"""Who is at the table, and the commands for before the deal."""

from collections.abc import Callable

from clueless.v1.table_pb2 import Member, Settings, Stage
from clueless_client.plain.dialogue import Dialogue
from clueless_client.presenter.followed import FollowedGame
from clueless_client.presenter.game_options import (
    read_assist,
    read_character,
    read_clock,
    read_edition,
    read_level,
)
from clueless_client.presenter.names import card_names, fits, match
from clueless_client.presenter.text import counted
from clueless_client.presenter.wording import level_name, member_name
from clueless_client.problem import Problem

_SETTINGS = {
    "edition": ("edition",),
    "clock": ("clock",),
    "assist": ("assist", "help", "notepad"),
    "private": ("private",),
    "teams": ("teams",),
    "deck": ("deck", "sheldon-cards"),
    "bot-pause": ("bot-pause",),
}


def read_switch(typed: str) -> bool:
    return match(typed or "on", {True: ("on", "yes"), False: ("off", "no")}, "answer")


def _about(game: FollowedGame, member: Member) -> str:
    table = game.table
    seat = next((s for s in game.view.position.seats if s.character == member.character), None)
    present = member.connected or member.bot or member.left or game.is_over
    has_power = seat is not None and game.words.power(member.character) is not None
    facts = {
        game.words.name(member.character) or "no character yet": True,
        f"team {member.team}": member.team,
        "you": member.player_id == game.player_id,
        "host": member.player_id == table.host,
        f"{level_name(member.bot)} bot": member.bot,
        counted(seat.hand_size if seat else 0, "card"): seat,
        "power used" if seat and seat.power_used else "power unused": has_power,
        "resigned" if member.resigned else "out": member.resigned or (seat and seat.out),
        "left": member.left,
        "not connected": not present and member.player_id != game.player_id,
        "a bot is playing for them": member.away,
    }
    return f"{member_name(member)}: {', '.join(fact for fact, holds in facts.items() if holds)}"


async def show_players(dialogue: Dialogue, _: str) -> None:
    for member in dialogue.game.table.members:
        dialogue.say(f"  {_about(dialogue.game, member)}")


async def invite(dialogue: Dialogue, _: str) -> None:
    session = dialogue.session
    dialogue.say(
        "Friends join with:"
        if dialogue.game.table.stage == Stage.STAGE_LOBBY
        else "Friends come back with:"
    )
    dialogue.terminal.draw(f"  {session.invitation(dialogue.game.code)}")
    if dialogue.game.is_host and session.is_loopback:
        dialogue.say("That address is this computer's own. For the local network, host with --lan.")


async def pick_member(
    dialogue: Dialogue, typed: str, eligible: Callable[[Member], object]
) -> Member:
    game = dialogue.game
    members = {
        each.player_id: each
        for each in game.table.members
        if each.player_id != game.player_id and eligible(each)
    }
    if not members:
        raise Problem("There is nobody to do that to.")
    options = {id: (member_name(m), game.words.name(m.character)) for id, m in members.items()}
    # Two people can share a name; then only a number tells them apart.
    if typed and len(fits(typed, options)) < 2:
        return members[match(typed, options, "player")]
    return members[await dialogue.choose("Who?", options, "player")]


async def character(dialogue: Dialogue, typed: str) -> None:
    game = dialogue.game

    def remark(suspect: str) -> str:
        power, players = game.words.power(suspect), game.words.players(suspect)
        return (f" (taken by {players})" if players else "") + (f": {power.text}" if power else "")

    options = card_names(game.book.cards[suspect] for suspect in game.book.suspects)
    chosen = read_character(typed, game.edition) or await dialogue.choose(
        "Whom will you play?", options, "character", remark
    )
    await game.wait_for_update(await game.client.pick_character(game.code, chosen))


async def team(dialogue: Dialogue, typed: str) -> None:
    game = dialogue.game
    options = {"1": ("Team 1", "one"), "2": ("Team 2", "two")}
    chosen = (
        match(typed, options, "team")
        if typed
        else await dialogue.choose("Which team?", options, "team")
    )
    await game.wait_for_update(await game.client.pick_team(game.code, int(chosen)))


async def add_bot(dialogue: Dialogue, typed: str) -> None:
    game = dialogue.game
    level, _, who = typed.partition(" ")
    chosen = read_character(who.strip(), game.edition)
    seq = await game.client.add_bot(game.code, read_level(level or "easy"), character=chosen)
    await game.wait_for_update(seq)


async def remove(dialogue: Dialogue, typed: str) -> None:
    game = dialogue.game
    member = await pick_member(dialogue, typed, lambda _: True)
    if not member.bot:
        await dialogue.confirm(f"Remove {member_name(member)}, who then cannot rejoin?")
    await game.wait_for_update(await game.client.remove_player(game.code, member.player_id))


async def settings(dialogue: Dialogue, typed: str) -> None:
    game = dialogue.game
    if typed:
        await game.wait_for_update(
            await game.client.change_settings(game.code, await _changed(game, typed))
        )
        dialogue.print_new_lines()
    dialogue.say(f"Settings: {game.words.settings()}.")
    if not typed and game.is_host and game.table.stage == Stage.STAGE_LOBBY:
        dialogue.say(
            "Change one with: set edition big-bang, set clock 90s, set assist full, "
            "set private on, set teams on, set deck off, set bot-pause 2."
        )


async def _changed(game: FollowedGame, typed: str) -> Settings:
    chosen = Settings()
    chosen.CopyFrom(game.table.settings)
    name, _, value = typed.partition(" ")
    match match(name, _SETTINGS, "setting"):
        case "edition":
            edition = read_edition(value, await game.client.list_editions())
            chosen.edition = edition.id
            chosen.teams &= edition.mechanisms.teams
        case "clock":
            chosen.clock_seconds = read_clock(value)
        case "assist":
            chosen.assist = read_assist(value)
        case "private":
            chosen.private = read_switch(value)
        case "teams":
            chosen.teams = read_switch(value)
        case "deck":
            chosen.no_deck = not read_switch(value)
        case "bot-pause":
            try:
                chosen.bot_pause_ms = round(float(value) * 1000)
            except (ValueError, OverflowError):
                raise Problem("A bot's pause is a number of seconds, such as 0.5.") from None
    return chosen


async def start(dialogue: Dialogue, _: str) -> None:
    await dialogue.game.wait_for_update(await dialogue.game.client.start_game(dialogue.game.code))
