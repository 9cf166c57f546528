"""Reads the options that a host typed, and creates a game with them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from clueless.editions import EditionError, load
from clueless.editions.house_rules import HOUSE_RULES
from clueless.names import match, match_card, respell
from clueless.refusal import Refused
from clueless.rules import Rulebook
from clueless.v1.edition_pb2 import CardKind, Edition, HouseRules
from clueless.v1.refusal_pb2 import REASON_BAD_REQUEST
from clueless.v1.table_pb2 import ASSIST_RECORD, ASSIST_SEEN, Assist, BotLevel, Settings
from clueless_client.library.client import Client
from clueless_client.presenter.text import clean
from clueless_client.problem import Problem

USUAL_PLAYERS = 4
LOOKING_FOR_RATED = "Looking for a rated game. It has no bots, so it waits for other people."
_UNITS = {"s": 1, "m": 60, "h": 3_600, "d": 86_400}
_DURATION = re.compile(r"([0-9]{1,6}) *(s|secs?|seconds?|m|mins?|minutes?|h|hours?|d|days?)?")


@dataclass(frozen=True, kw_only=True)
class GameOptions:
    """A new game's options, with names as they were typed. The server fills in the rest."""

    edition: str = ""
    no_deck: bool = False
    teams: bool = False
    clock_seconds: int | None = None
    assist: str = "record"
    house_rules: tuple[str, ...] = ()
    private: bool = False
    no_spectators: bool = False
    rated: bool = False
    bot_pause: float | None = None
    character: str = ""

    def __post_init__(self) -> None:
        read_assist(self.assist)
        read_house_rules(self.house_rules)

    def settings(self, edition: Edition) -> Settings:
        pause = None if self.bot_pause is None else round(self.bot_pause * 1000)
        return Settings(
            edition=edition.id,
            no_deck=self.no_deck,
            teams=self.teams,
            clock_seconds=self.clock_seconds,
            assist=read_assist(self.assist),
            private=self.private,
            # Left out, this stays as it is when a lobby's other settings are changed.
            no_spectators=self.no_spectators or None,
            rated=self.rated or None,
            bot_pause_ms=pause,
            house_rules=read_house_rules(self.house_rules) if self.house_rules else None,
        )


def edition_file(typed: str) -> Path | None:
    """Returns the file that `typed` names, or None if it is an edition's name."""
    path = Path(typed)
    return path if ".toml" in path.name.lower() or path.name != typed else None


def load_edition(file: Path) -> Edition:
    try:
        return load(file)
    except EditionError as error:
        raise Problem(str(error)) from None


def read_edition(typed: str, editions: Iterable[Edition]) -> Edition:
    """Returns the edition that `typed` means, or the first if nothing was typed."""
    by_id = {each.id: each for each in editions}
    if file := edition_file(typed):
        edition = load_edition(file)
        if by_id.get(edition.id) != edition:
            raise Problem(
                f"This server was started without {file}. `clueless play` and "
                "`clueless host --lan` start one with it, if no other clueless command is using "
                "your games. Any other server needs the file in its --editions-dir."
            )
        return edition
    if not typed and by_id:
        return next(iter(by_id.values()))
    return by_id[match(typed, {id: (id, each.title) for id, each in by_id.items()}, "edition")]


def read_character(typed: str, edition: Edition) -> str:
    """Takes a near miss too, since the table then says whom the player has chosen."""
    suspects = [card for card in edition.cards if card.kind == CardKind.CARD_KIND_SUSPECT]
    typed, _ = respell(
        typed, (name for card in edition.cards for name in (card.name, *card.aliases))
    )
    return match_card(typed, suspects, "character") if typed else ""


def read_level(typed: str) -> BotLevel.ValueType:
    name = match(typed, {each: (each,) for each in ("easy", "medium", "expert")}, "bot level")
    return BotLevel.Value(f"BOT_LEVEL_{name.upper()}")


def read_assist(typed: str) -> Assist.ValueType:
    levels = {each: (each,) for each in ("manual", "seen", "record", "full")}
    return Assist.Value(f"ASSIST_{match(typed, levels, 'kind of help').upper()}")


def read_house_rules(typed: Iterable[str]) -> HouseRules:
    """Reads the names of house rules. Each item may hold several, with commas between them."""
    names = {name: (name, name.replace("centre", "center")) for name in HOUSE_RULES}
    chosen, by_field = HouseRules(), dict[str, str]()
    for part in (part for each in typed for part in each.split(",") if part.strip()):
        name = match(part, names, "house rule")
        field, value, _ = HOUSE_RULES[name]
        if (other := by_field.setdefault(field, name)) != name:
            raise Problem(f"The house rules {other} and {name} contradict each other.")
        setattr(chosen, field, value)
    return chosen


def read_clock(typed: str) -> int:
    """Reads "90", "3m", "1 day" or "none" as a number of seconds."""
    text = typed.strip().lower()
    if text in ("none", "off", "no"):
        return 0
    found = _DURATION.fullmatch(text)
    if not found:
        raise Problem(f'"{clean(typed)}" is not a turn clock. Write 90s, 3m, 12h, 2d or none.')
    # The server has the real limit. This only keeps the number within its field.
    return min(int(found[1]) * _UNITS[(found[2] or "s")[0]], 2**32 - 1)


async def open_lobby(client: Client, game_options: GameOptions) -> str:
    """Creates a game, and returns its code."""
    return await create_table(
        client, game_options, read_edition(game_options.edition, await client.list_editions())
    )


async def start_against_bots(
    client: Client, game_options: GameOptions, players: int | None, level: BotLevel.ValueType
) -> str:
    """Creates a game, fills the other seats with bots, deals, and returns its code."""
    edition = read_edition(game_options.edition, await client.list_editions())
    if game_options.teams and players not in (None, 2):
        raise Problem("A bot is a team by itself, so --teams against bots is for two players.")
    seats = 2 if game_options.teams else count_players(players, edition)
    code = await create_table(client, game_options, edition)
    for _ in range(seats - 1):
        await client.add_bot(code, level)
    await client.start_game(code)
    return code


async def find_match(client: Client, edition: str, *, rated: bool) -> str:
    """Joins a quick match, and makes sure that an older server has not ignored `rated`."""
    code = await client.quick_match(edition, rated=rated)
    if rated and not (await client.get_view(code)).view.table.settings.rated:
        await client.leave_game(code)
        raise Problem("This server is too old for rated games.")
    return code


def count_players(wanted: int | None, edition: Edition) -> int:
    most = Rulebook(edition).max_seats
    if wanted and wanted > most:
        raise Problem(f"{clean(edition.title)} seats at most {most} players.")
    return wanted or min(USUAL_PLAYERS, most)


async def create_table(client: Client, game_options: GameOptions, edition: Edition) -> str:
    """Creates a game, and makes sure that an older server has not ignored a setting."""
    character = read_character(game_options.character, edition)
    wanted = game_options.settings(edition)
    try:
        code = await client.create_game(wanted, character=character)
    except Refused as refused:
        if refused.reason != REASON_BAD_REQUEST or wanted.assist != ASSIST_RECORD:
            raise
        # An older server lacks this level of help. Any other mistake is simply refused again.
        wanted.assist = ASSIST_SEEN
        code = await client.create_game(wanted, character=character)
    if wanted.no_spectators or wanted.rated or wanted.HasField("house_rules"):
        try:
            require_kept(wanted, (await client.get_view(code)).view.table.settings)
        except Problem:
            await client.end_game(code)
            raise
    return code


def require_kept(wanted: Settings, kept: Settings) -> None:
    """A server ignores the settings that it is too old to know."""
    if wanted.no_spectators and not kept.no_spectators:
        raise Problem("This server is too old to bar spectators.")
    if wanted.rated and not kept.rated:
        raise Problem("This server is too old for rated games.")
    if wanted.house_rules != kept.house_rules:
        raise Problem("This server is too old for house rules.")
