"""The server's legal actions, as choices that a person can pick from."""

from dataclasses import dataclass

from clueless.rules import Rulebook
from clueless.v1.action_pb2 import Action
from clueless.v1.position_pb2 import Phase
from clueless.v1.view_pb2 import View
from clueless_client.presenter.text import capital, clean, counted, indefinite
from clueless_client.presenter.wording import Wording

_PLAIN = Action.Plain()


@dataclass(frozen=True)
class Choice:
    # The verb is the field of Action that the choice sets, such as "move" or "end_turn".
    verb: str
    label: str
    # There is no action yet if cards must be picked first, as for "suggest" and "accuse".
    action: Action | None = None
    # The target is a place, card or seat. For a move `towards`, it is the room aimed at.
    target: str = ""
    # This is true for a move that stops short of `target`.
    towards: bool = False


def menu(book: Rulebook, view: View, words: Wording) -> list[Choice]:
    """Lists the moves that the viewer may make now. Ending the turn and accusing come last."""
    legal = view.legal
    choices = []
    if legal.suggest:
        where = words.at(legal.suggest[0]) if len(legal.suggest) == 1 else "about any room"
        choices.append(Choice("suggest", f"{capital(words.suggest)} {where}"))
    if legal.roll:
        choices.append(Choice("roll", "Roll the dice", Action(roll=_PLAIN)))
    if legal.draw:
        choices.append(Choice("draw", f"Draw {indefinite(words.deck_card)}", Action(draw=_PLAIN)))
    choices += _moves(book, view, words)
    choices += [
        Choice("show", f"Show {words.the(card)}", Action(show=card), card) for card in legal.show
    ]
    choices += [
        Choice("pick_seat", f"Pick {words.who_in_full(seat)}", Action(pick_seat=seat), seat)
        for seat in legal.pick_seat
    ]
    choices += [
        Choice("look", f"Look at face-down card {number}", Action(look=number), str(number))
        for number in legal.look
    ]
    if legal.name_card:
        choices.append(Choice("name_card", "Name a card"))
    if legal.use_power:
        power = words.power(view.seat)
        about = f", {clean(power.name)}: {clean(power.text)}" if power else ""
        choices.append(Choice("use_power", f"Use your power{about}", Action(use_power=_PLAIN)))
    if legal.end_turn:
        choices.append(Choice("end_turn", "End your turn", Action(end_turn=_PLAIN)))
    if legal.accuse:
        choices.append(Choice("accuse", "Accuse"))
    return choices


def describe(action: Action, choices: list[Choice], words: Wording) -> str:
    """Describes an action in the words of the menu, for a hint."""
    match action.WhichOneof("kind"):
        case "suggest":
            return f"{capital(words.suggest)}: {words.asking(action.suggest).removesuffix('.')}"
        case "accuse":
            return f"Accuse {words.trio(action.accuse)}"
        case "name_card":
            return f"Name {words.the(action.name_card)}"
    same = (each.label for each in choices if each.action == action)
    return next(same, f"Move to {words.place(action.move)}")


def _moves(book: Rulebook, view: View, words: Wording) -> list[Choice]:
    if not view.legal.move:
        return []
    here = book.places[view.position.tokens[view.seat]]
    phase = view.position.prompt.phase
    stops, squares = [], []
    for id in view.legal.move:
        label = f"Move to {words.place(id)}"
        if words.is_square(id):
            squares.append(id)
            continue
        if phase == Phase.PHASE_TURN and id in here.passages:
            label = f"Take the secret passage to {words.the(id)}"
        elif phase == Phase.PHASE_TURN and id in here.joins:
            label = f"Go through to {words.the(id)}"
        stops.append(Choice("move", label, Action(move=id), id))
    onward = []
    for goal in (*book.rooms, book.centre) if squares else ():
        if goal and goal not in view.legal.move:
            steps = _steps_on_foot(book, goal)
            if nearest := min(((steps[id], id) for id in squares if id in steps), default=None):
                left, square = nearest
                label = f"Towards {words.the(goal)} ({counted(left, 'step')} short)"
                onward.append((left, Choice("move", label, Action(move=square), goal, True)))
    return stops + [choice for _, choice in sorted(onward, key=lambda each: each[0])]


def _steps_on_foot(book: Rulebook, goal: str) -> dict[str, int]:
    """Counts the steps from each square to `goal`.

    Unlike `Rulebook.distance`, it never passes through a room, because a move would end there.
    """
    steps, queue = {goal: 0}, [goal]
    for here in queue:
        for there in book.exits[here]:
            if there not in steps and there not in book.rooms:
                steps[there] = steps[here] + 1
                queue.append(there)
    return steps
