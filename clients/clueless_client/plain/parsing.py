"""Works out what a line typed at the table asks for."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial

from clueless.v1.table_pb2 import Stage
from clueless_client.plain import turn
from clueless_client.plain.commands import TypedCommand, named, usable
from clueless_client.plain.dialogue import Dialogue, numbered
from clueless_client.presenter import commands
from clueless_client.presenter.moves import Choice
from clueless_client.presenter.names import fold, near
from clueless_client.presenter.table import TablePresenter
from clueless_client.presenter.text import clean, listed
from clueless_client.problem import Problem


@dataclass(frozen=True)
class ParsedLine:
    label: str
    carry_out: Callable[[], Awaitable[None]]


def shortcuts(table: TablePresenter) -> list[TypedCommand]:
    """Lists the commands that have numbers, in the lobby and after the game.

    A host's `start` and `bot` keep their numbers while they cannot be used. Otherwise a player
    who joined at the wrong moment would change what a typed number means.
    """
    names: Sequence[str] = ()
    reserved = ("start", "bot") if commands.CHANGE_SETTINGS in table.offers else ()
    if table.game.table.stage == Stage.STAGE_LOBBY:
        names = ("join", "start", "bot", "character", "team", "settings")
    elif table.game.table.stage == Stage.STAGE_FINISHED:
        names = ("quit", "review", "replay", "rematch", "decline")
    found = (named(name, table) for name in names)
    return [
        each for each in found if each and (each.names[0] in reserved or not each.why_not(table))
    ]


def read(dialogue: Dialogue, line: str) -> ParsedLine:
    """Returns the one thing that a line asks for, or raises a Problem that lists the candidates."""
    game = dialogue.game
    line = "help" if line == "?" else line.removeprefix("/")
    offered = [_choice(dialogue, each) for each in game.menu()]
    offered += [_command(dialogue, each, "") for each in shortcuts(dialogue.table)]
    if not offered and line.isdecimal():
        raise Problem(f"There is nothing to choose yet. {game.waiting_for()}")
    if (index := numbered(line, len(offered))) is not None:
        return offered[index]

    for size in (2, 1):
        words = line.split(maxsplit=size)
        if command := named(" ".join(words[:size]).casefold(), dialogue.table):
            return _command(dialogue, command, "".join(words[size:]))
    first, rest = [*line.split(maxsplit=1), "", ""][:2]
    verbs = turn.verbs(game)
    for verb, names in verbs.items():
        if fold(first) in map(fold, names):
            return _verb(dialogue, verb, rest)

    candidates = _guesses(dialogue, line, first.casefold(), rest)
    if len(candidates) == 1:
        return candidates[0]
    quoted = f'"{clean(line)[:60]}"'
    if candidates:
        raise Problem(f"{quoted} could be: {listed((each.label for each in candidates), 'or')}.")
    known = [each.names[0] for each in usable(dialogue.table)]
    known += [verbs[choice.verb][0] for choice in game.menu()]
    targets = [turn.target_names(game.words, each)[0] for each in game.menu() if each.target]
    close = near(first, {name: (name,) for name in (*known, *targets)})
    choices = listed(dict.fromkeys(targets or [verbs[c.verb][0] for c in game.menu()]), "or")
    if close:
        raise Problem(f"{quoted} is not a choice. Did you mean {listed(close, 'or')}?")
    advice = f"Type a number, or {choices}. " if choices else ""
    raise Problem(f"{quoted} is not a choice. {advice}Type help for the commands.")


def _guesses(dialogue: Dialogue, line: str, first: str, rest: str) -> list[ParsedLine]:
    """Finds what a line may mean if it leaves out the verb, or gives only the start of a word."""
    game = dialogue.game
    choices = [each for each in game.menu() if each.target]
    found = [_choice(dialogue, each) for each in turn.matching_choices(game.words, line, choices)]
    legal = {each.verb for each in game.menu()}
    found += [
        _verb(dialogue, verb, rest)
        for verb, names in turn.verbs(game).items()
        if verb in legal and first and names[0].casefold().startswith(first)
    ]
    # `set` and `settings` share a handler, so a beginning of both is not ambiguous.
    by_handler = {
        each.run: each
        for each in usable(dialogue.table)
        if first and each.names[0].startswith(first) and " " not in each.names[0]
    }
    return found + [_command(dialogue, each, rest) for each in by_handler.values()]


def _choice(dialogue: Dialogue, choice: Choice) -> ParsedLine:
    return ParsedLine(choice.label, partial(turn.play, dialogue, choice))


def _verb(dialogue: Dialogue, verb: str, rest: str) -> ParsedLine:
    label = turn.verbs(dialogue.game)[verb][0]
    return ParsedLine(label, partial(turn.play_verb, dialogue, verb, rest))


def _command(dialogue: Dialogue, command: TypedCommand, rest: str) -> ParsedLine:
    async def carry_out() -> None:
        if reason := command.why_not(dialogue.table):
            raise Problem(reason)
        await command.run(dialogue, rest)

    return ParsedLine(command.names[0], carry_out)
