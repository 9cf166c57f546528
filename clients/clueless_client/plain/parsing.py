"""Works out what a line typed at the table asks for."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial

from clueless.names import (
    FILLERS,
    NoMatch,
    card_names,
    fold,
    match_several,
    near,
    respell,
)
from clueless.v1.table_pb2 import Stage
from clueless_client.plain import turn
from clueless_client.plain.commands import COMMANDS, TypedCommand, named, usable
from clueless_client.plain.dialogue import Dialogue, numbered
from clueless_client.presenter import commands
from clueless_client.presenter.moves import Choice
from clueless_client.presenter.table import TablePresenter
from clueless_client.presenter.text import clean, listed
from clueless_client.problem import Problem

# fmt: off
# These words may come before a request, as in "I'd like to roll". None of them asks or denies.
_OPENERS = frozenset({
    "am", "going", "gonna", "i", "id", "ill", "im", "just", "let", "lets", "like", "me", "now",
    "ok", "okay", "please", "then", "think", "to", "wanna", "want", "we", "well", "will", "would",
})
# fmt: on
_ASKING_TO_SEE = ("show", "see", "view", "look", "draw", "my", "the")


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
        names = ("quit", "review", "replay", "rematch", "decline", "coach")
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

    request = _without_openers(line)
    candidates = (
        _meanings(dialogue, request)
        or _near_misses(dialogue, request)
        or _cards_alone(dialogue, request)
    )
    if len(candidates) == 1:
        return candidates[0]
    quoted = f'"{clean(line)[:60]}"'
    if candidates:
        raise Problem(f"{quoted} could be: {listed((each.label for each in candidates), 'or')}.")
    verbs = [turn.verbs(game)[choice.verb][0] for choice in game.menu()]
    known = [each.names[0] for each in usable(dialogue.table)]
    targets = [turn.target_names(game.words, each)[0] for each in game.menu() if each.target]
    if close := near(_split(request)[0], {name: (name,) for name in (*known, *verbs, *targets)}):
        raise Problem(f"{quoted} is not a choice. Did you mean {listed(close, 'or')}?")
    advice = f"Type a number, or {listed(dict.fromkeys(verbs), 'or')}. " if verbs else ""
    raise Problem(f"{quoted} is not a choice. {advice}Type help for the commands.")


def _split(line: str, size: int = 1) -> tuple[str, str]:
    """Returns the first words without case or punctuation, and the rest as it was typed."""
    words = line.split(maxsplit=size)
    return " ".join(words[:size]).casefold().strip(".,:!?"), "".join(words[size:])


def _without_openers(line: str) -> str:
    first, rest = _split(line)
    while rest and "".join(fold(first)) in _OPENERS:
        line = rest
        first, rest = _split(line)
    return line


def _meanings(dialogue: Dialogue, line: str) -> list[ParsedLine]:
    """Finds what a line may mean as it is spelt."""
    game = dialogue.game
    for size in (2, 1):
        name, rest = _split(line, size)
        if command := named(name, dialogue.table):
            return [_command(dialogue, command, rest)]
    first, rest = _split(line)
    subject = " ".join(word for word in fold(rest) if word not in FILLERS and word != "me")
    if first in _ASKING_TO_SEE and (command := named(subject, dialogue.table)):
        return [] if command.changes else [_command(dialogue, command, "")]
    if first in ("take", "use") and (targets := _targets(dialogue, rest)):
        return targets
    if (first, subject) == ("end", "game"):
        return _meanings(dialogue, "end game")
    for verb, names in turn.verbs(game).items():
        if fold(first) in map(fold, names):
            return [_verb(dialogue, verb, rest)]
    # "in the hall" and "a rope" do not begin `invite` or `accuse`.
    begun = _beginnings(dialogue, first, rest) if first and not (first in FILLERS and rest) else []
    return _targets(dialogue, line) + begun


def _targets(dialogue: Dialogue, typed: str) -> list[ParsedLine]:
    game = dialogue.game
    choices = [each for each in game.menu() if each.target]
    return [_choice(dialogue, each) for each in turn.matching_choices(game.words, typed, choices)]


def _beginnings(dialogue: Dialogue, first: str, rest: str) -> list[ParsedLine]:
    legal = {each.verb for each in dialogue.game.menu()}
    found = [
        _verb(dialogue, verb, rest)
        for verb, names in turn.verbs(dialogue.game).items()
        if verb in legal and names[0].casefold().startswith(first)
    ]
    # `set` and `settings` share a handler, so a beginning of both is not ambiguous.
    by_handler = {
        each.run: each
        for each in usable(dialogue.table)
        if each.names[0].startswith(first)
        and " " not in each.names[0]
        and (each.arguments or not rest)
    }
    return found + [_command(dialogue, each, rest) for each in by_handler.values()]


def _near_misses(dialogue: Dialogue, line: str) -> list[ParsedLine]:
    """Finds what a line may mean if its first word, or a name by itself, is misspelt."""
    first, rest = _split(line)
    verbs = turn.verbs(dialogue.game)
    # These verbs go on to name something, and these commands only show something. Any other
    # would act on nothing but the guess.
    safe = [name for verb in ("move", "suggest", "show", "accuse") for name in verbs[verb]]
    safe += [name for each in COMMANDS if not each.changes for name in each.names]
    known = [name for names in (*verbs.values(), *(c.names for c in COMMANDS)) for name in names]
    meant, corrections = respell(first, [*known, *dialogue.edition_names])
    if corrections and meant in safe and (rest or meant not in verbs["move"]):
        found = _meanings(dialogue, f"{meant} {rest}")
    else:
        meant, corrections = respell(line, [*known, *dialogue.edition_names])
        found = _targets(dialogue, meant)
    return [_announced(dialogue, each, corrections) for each in found]


def _cards_alone(dialogue: Dialogue, line: str) -> list[ParsedLine]:
    """Reads "plum with the rope" as a suggestion, and a room by itself as a move."""
    game, book = dialogue.game, dialogue.game.book
    meant, _ = respell(line, dialogue.edition_names)
    try:
        cards = match_several(meant, card_names(book.cards.values()), "card")
    except NoMatch:
        return []
    legal = {each.verb for each in game.menu()}
    if not cards or not legal:
        return []
    if "show" in legal:
        return [_verb(dialogue, "show", line)]
    if "name_card" in legal:
        return [_verb(dialogue, "name_card", line)]
    if set(cards) <= set(book.rooms):
        return [_verb(dialogue, "move", line)]
    if "suggest" not in legal:
        advice = " To accuse, begin with accuse." if "accuse" in legal else ""
        raise Problem(game.why_not_move("suggest") + advice)
    suggestion = _verb(dialogue, "suggest", line)
    if not any(card in book.rooms for card in cards) or "accuse" not in legal:
        return [suggestion]
    # A suspect, a weapon and a room are as likely to be meant as the answer.
    return [suggestion, _verb(dialogue, "accuse", line)]


def _announced(dialogue: Dialogue, parsed: ParsedLine, corrections: dict[str, str]) -> ParsedLine:
    async def carry_out() -> None:
        dialogue.say_corrections(corrections)
        await parsed.carry_out()

    return ParsedLine(parsed.label, carry_out)


def _choice(dialogue: Dialogue, choice: Choice) -> ParsedLine:
    return ParsedLine(choice.label, partial(turn.play, dialogue, choice))


def _verb(dialogue: Dialogue, verb: str, rest: str) -> ParsedLine:
    label = turn.verbs(dialogue.game)[verb][0]
    return ParsedLine(label, partial(turn.play_verb, dialogue, verb, rest))


def _command(dialogue: Dialogue, command: TypedCommand, rest: str) -> ParsedLine:
    own_words = (*command.names, command.about, "game table lobby")

    async def carry_out() -> None:
        if reason := command.why_not(dialogue.table):
            raise Problem(reason)
        if command.changes and not command.arguments and not turn.only_repeats(rest, *own_words):
            # "leave the kitchen" and "skip my turn" are not about the table.
            raise Problem(f"Type {command.names[0]} by itself if you mean: {command.about}.")
        await command.run(dialogue, rest)

    return ParsedLine(command.names[0], carry_out)
