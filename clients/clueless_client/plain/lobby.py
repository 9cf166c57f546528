"""Who is at the table, and the commands for before the deal."""

from clueless.editions.house_rules import HOUSE_RULES, rules_in, why_unsuitable
from clueless.names import card_names, match
from clueless.v1.table_pb2 import Member, Settings
from clueless_client.plain.dialogue import Dialogue
from clueless_client.presenter import commands
from clueless_client.presenter.followed import FollowedGame
from clueless_client.presenter.game_options import (
    read_assist,
    read_character,
    read_clock,
    read_edition,
    read_house_rules,
    read_level,
)
from clueless_client.presenter.text import counted, listed
from clueless_client.presenter.wording import level_name, member_name
from clueless_client.problem import Problem

# The link, the lobby's question with its choices, and the prompt come after the code.
_LINES_AFTER_QR_CODE = 7
_SETTINGS = {
    "edition": ("edition",),
    "clock": ("clock",),
    "assist": ("assist", "help", "notepad"),
    "private": ("private",),
    "teams": ("teams",),
    "deck": ("deck", "sheldon-cards"),
    "bot-pause": ("bot-pause",),
    "rule": ("rule", "rules", "house-rule", "house-rules"),
}


def read_switch(typed: str) -> bool:
    return match(typed or "on", {True: ("on", "yes"), False: ("off", "no")}, "answer")


def _about(game: FollowedGame, member: Member) -> str:
    table = game.table
    seat = next((s for s in game.view.position.seats if s.character == member.character), None)
    has_power = seat is not None and game.words.power(member.character) is not None
    facts = {
        game.words.name(member.character) or "no character yet": True,
        f"team {member.team}": member.team,
        "you": member.player_id == game.player_id,
        "host": member.player_id == table.host,
        "acting as host": member.player_id == table.deputy,
        f"{level_name(member.bot)} bot": member.bot,
        counted(seat.hand_size if seat else 0, "card"): seat,
        "power used" if seat and seat.power_used else "power unused": has_power,
        "resigned" if member.resigned else "out": member.resigned or (seat and seat.out),
        "left": member.left,
        "not connected": game.is_offline(member),
        "a bot is playing for them": member.away,
    }
    return f"{member_name(member)}: {', '.join(fact for fact, holds in facts.items() if holds)}"


async def show_players(dialogue: Dialogue, _: str) -> None:
    for member in dialogue.game.table.members:
        dialogue.say(f"  {_about(dialogue.game, member)}")


async def invite(dialogue: Dialogue, _: str) -> None:
    for invitation in dialogue.table.invitations():
        dialogue.say(f"{invitation.heading}:")
        dialogue.terminal.draw(f"  {invitation.command}")
    if link := dialogue.table.link:
        if dialogue.pictures:
            dialogue.terminal.draw_qr_code(link, lines_after=_LINES_AFTER_QR_CODE)
        dialogue.terminal.draw(f"In a browser: {link}")
    if warning := dialogue.table.invitation_warning:
        dialogue.say(warning)


async def character(dialogue: Dialogue, typed: str) -> None:
    game = dialogue.game

    def remark(suspect: str) -> str:
        power, players = game.words.power(suspect), game.words.players(suspect)
        return (f" (taken by {players})" if players else "") + (f": {power.text}" if power else "")

    options = card_names(game.book.cards[suspect] for suspect in game.book.suspects)
    chosen = read_character(typed, game.edition) or await dialogue.choose(
        "Whom will you play?", options, "character", remark
    )
    await dialogue.run(commands.PICK_CHARACTER, chosen)


async def team(dialogue: Dialogue, typed: str) -> None:
    targets = dialogue.table.require(commands.PICK_TEAM).targets
    spelt = {"1": "one", "2": "two"}
    options = {each.id: (each.name, spelt.get(each.id, "")) for each in targets}
    if typed:
        chosen = match(typed, options, "team that you can move to")
    else:
        chosen = await dialogue.choose("Which team?", options, "team")
    await dialogue.run(commands.PICK_TEAM, chosen)


async def add_bot(dialogue: Dialogue, typed: str) -> None:
    level, _, who = typed.partition(" ")
    chosen = read_character(who.strip(), dialogue.game.edition)
    await dialogue.run(commands.ADD_BOT, read_level(level or "easy"), chosen)


async def remove(dialogue: Dialogue, typed: str) -> None:
    targets = dialogue.table.require(commands.REMOVE).targets
    await dialogue.run(commands.REMOVE, await dialogue.pick_target(targets, typed))


async def settings(dialogue: Dialogue, typed: str) -> None:
    game = dialogue.game
    if typed:
        await dialogue.run(commands.CHANGE_SETTINGS, await _changed(game, typed))
        dialogue.print_new_lines()
    dialogue.say(f"Settings: {game.words.settings()}.")
    if not typed and commands.CHANGE_SETTINGS in dialogue.table.offers:
        dialogue.say(
            "Change one with: set edition big-bang, set clock 90s, set assist full, "
            "set private on, set teams on, set deck off, set bot-pause 2, set rule equal-hands, "
            f"set rules none. The house rules are {listed(HOUSE_RULES)}."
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
            for rule in rules_in(chosen.house_rules):
                if why_unsuitable(edition, rule):
                    chosen.house_rules.ClearField(rule.field)  # type: ignore[arg-type]
        case "rule" if value.strip().casefold() == "none":
            chosen.ClearField("house_rules")
        case "rule":
            if not value:
                raise Problem(f"Type set rule, and none or one of {listed(HOUSE_RULES, 'or')}.")
            chosen.house_rules.MergeFrom(read_house_rules([value]))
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
