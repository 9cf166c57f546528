"""A player's legal actions: offering them, and playing the one that was typed."""

import math
import re
from collections.abc import Sequence

from clueless.names import FILLERS, card_names, fits, fold, match, match_several
from clueless.v1.action_pb2 import Action
from clueless.v1.edition_pb2 import Trio
from clueless_client.plain.board import show_board
from clueless_client.plain.dialogue import Dialogue
from clueless_client.plain.notepad import current_sheet, remark_on, summary
from clueless_client.plain.suggestions import show_last_round
from clueless_client.presenter.followed import FollowedGame
from clueless_client.presenter.moves import Choice
from clueless_client.presenter.notepad import accusation_warnings
from clueless_client.presenter.text import duration
from clueless_client.presenter.wording import Wording
from clueless_client.problem import Problem

# These words may be typed for each kind of action. Help shows the first.
_VERBS = {
    "move": ("move", "go", "towards", "toward", "walk"),
    "roll": ("roll",),
    "suggest": ("suggest", "ask"),
    "show": ("show",),
    "accuse": ("accuse",),
    "end_turn": ("end", "done", "pass"),
    "draw": ("draw",),
    "use_power": ("power", "use"),
    "pick_seat": ("pick",),
    "name_card": ("name",),
    "look": ("look",),
}


def verbs(game: FollowedGame) -> dict[str, Sequence[str]]:
    return {**_VERBS, "suggest": (game.words.suggest, *_VERBS["suggest"])}


def target_names(words: Wording, choice: Choice) -> Sequence[str]:
    """Lists what a choice can be called without its verb, such as "secret passage"."""
    if not choice.target:
        return (choice.label,)
    target = choice.target
    if choice.verb == "look":
        return (choice.label, target)
    if any(card.id == target for card in words.edition.cards):
        player = words.players(target) if choice.verb == "pick_seat" else ""
        passage = "secret passage" if "passage" in choice.label else ""
        return (words.name(target), target, words.short(target), player, passage)
    return (words.place(target), "center" if fold(words.name(target)) == ("centre",) else "")


def matching_choices(words: Wording, typed: str, choices: Sequence[Choice]) -> list[Choice]:
    """Finds the choices that `typed` may name. Cards win, so "kit" is the Kitchen, not a square."""
    cards = {card.id for card in words.edition.cards}
    for pool in ([each for each in choices if each.target in cards], choices):
        options = {index: target_names(words, each) for index, each in enumerate(pool)}
        if found := fits(typed, options):
            return [pool[index] for index in found]
    return []


def only_repeats(typed: str, *meanings: str) -> bool:
    """Says whether the words after a verb add nothing to it, as in "roll the dice"."""
    return FILLERS.union(*map(fold, meanings)).issuperset(fold(typed))


def show_surroundings(dialogue: Dialogue) -> None:
    dialogue.say()
    show_board(dialogue)
    if dialogue.game.view.seat:
        dialogue.say("\n".join(summary(dialogue.game)))
    show_last_round(dialogue)


def offer(dialogue: Dialogue) -> None:
    game = dialogue.game
    if notice := dialogue.table.routine.notice:
        dialogue.say(notice)
        return
    left = game.seconds_left()
    clock = "" if left is None else f" ({duration(math.ceil(left))} left)"
    dialogue.say(f"\n{game.waiting_for()}{clock}")
    for number, choice in enumerate(game.menu(), 1):
        about_room = choice.verb == "move" and choice.target in game.book.rooms
        dialogue.say(
            f"  {number}. {choice.label}{remark_on(game, choice.target) if about_room else ''}"
        )


async def play_verb(dialogue: Dialogue, verb: str, rest: str) -> None:
    game = dialogue.game
    choices = [each for each in game.menu() if each.verb == verb]
    if not choices:
        raise Problem(game.why_not_move(verb))
    if not choices[0].target:
        if choices[0].action is not None and not only_repeats(rest, choices[0].label, "die again"):
            # "use the secret passage" must not spend a power, nor "draw the board" a turn.
            advice = ", or end game to call the game off" if verb == "end_turn" else ""
            meaning = choices[0].label.partition(",")[0]
            meaning = meaning[:1].lower() + meaning[1:]
            raise Problem(f"Type {verbs(game)[verb][0]} by itself to {meaning}{advice}.")
        await play(dialogue, choices[0], rest)
        return
    options = {each.target: target_names(game.words, each) for each in choices}
    what = {"move": "place in reach", "show": "card that you can show"}.get(verb, "choice")
    if rest:
        names = (name for each in options.values() for name in each)
        rest = dialogue.understand(re.sub(r"(?i)\b(towards?|through|over) ", "", rest), names)
        found = matching_choices(game.words, rest, choices)
        target = found[0].target if len(found) == 1 else match(rest, options, what)
    elif len(choices) == 1:
        target = choices[0].target
    else:
        target = await dialogue.choose("Where to?" if verb == "move" else "Which?", options, what)
    await play(dialogue, next(each for each in choices if each.target == target))


async def play(dialogue: Dialogue, choice: Choice, typed: str = "") -> None:
    game = dialogue.game
    prompt, legal = game.view.position.prompt.id, game.view.legal
    if choice.action is not None:
        action = choice.action
    elif choice.verb == "suggest":
        action = Action(suggest=await _trio(dialogue, typed, legal.suggest))
    elif choice.verb == "accuse":
        cards = await _trio(dialogue, typed, game.book.rooms)
        for warning in accusation_warnings(game, current_sheet(game), cards):
            dialogue.say(warning)
        await dialogue.confirm(f"Accuse {game.words.trio(cards)}? If that is wrong, you are out.")
        action = Action(accuse=cards)
    else:
        action = Action(
            name_card=await _card(dialogue, "Which card?", legal.name_card, "card", typed)
        )
    await game.act(action, prompt)


async def _trio(dialogue: Dialogue, typed: str, rooms: Sequence[str]) -> Trio:
    """Takes the cards that were typed, in any order, and asks for the others."""
    book, words = dialogue.game.book, dialogue.game.words
    named = match_several(dialogue.understand(typed), card_names(book.cards.values()), "card")
    if any(card in book.rooms and card not in rooms for card in named):
        raise Problem(f"Your {words.suggestion} must be about {words.the(rooms[0])}.")
    kinds = (("suspect", book.suspects), (words.weapon, book.weapons), ("room", rooms))
    for kind, cards in kinds:
        if len(set(named) & set(cards)) > 1:
            raise Problem(f"Name only one {kind}.")
    picked = []
    for kind, cards in kinds:
        given = [card for card in cards if card in named] or cards
        only = given[0] if len(given) == 1 else ""
        picked.append(only or await _card(dialogue, f"Which {kind}?", cards, kind))
    return Trio(suspect=picked[0], weapon=picked[1], room=picked[2])


async def _card(
    dialogue: Dialogue, question: str, cards: Sequence[str], what: str, typed: str = ""
) -> str:
    game = dialogue.game
    options = card_names(game.book.cards[card] for card in cards)
    if typed:
        return match(dialogue.understand(typed), options, what)
    return await dialogue.choose(question, options, what, lambda card: remark_on(game, card))
