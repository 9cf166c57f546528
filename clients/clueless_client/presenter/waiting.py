"""What a game is waiting for, in one sentence."""

from clueless.v1.position_pb2 import Phase, Prompt
from clueless.v1.table_pb2 import Stage
from clueless.v1.view_pb2 import View
from clueless_client.presenter.narration import ending_sentence
from clueless_client.presenter.text import clean, counted, listed, time_of_day
from clueless_client.presenter.wording import Wording, member_name


def waiting_for(view: View, words: Wording) -> str:
    table, position = view.table, view.position
    if table.stage == Stage.STAGE_LOBBY:
        return _in_lobby(view, words)
    if table.stage == Stage.STAGE_CLOSED:
        return "The lobby closed without a game."
    if position.HasField("ending"):
        return ending_sentence(position.ending, words)
    if table.paused:
        return "The game is paused."
    prompt = position.prompt
    if prompt.seat != view.seat or not view.HasField("legal"):
        return f"Waiting for {words.who_in_full(prompt.seat)} to {task(prompt, words)}."
    asker = words.name(position.turn.seat)
    match prompt.phase:
        case Phase.PHASE_TURN if position.turn.HasField("suggestion"):
            return "It is still your turn."
        case Phase.PHASE_TURN:
            return f"Your turn. You are {words.at(position.tokens[view.seat])}."
        case Phase.PHASE_MOVE:
            return f"You have {counted(position.turn.roll, 'step')}. Where to?"
        case Phase.PHASE_SUGGEST:
            return f"Now for your {words.suggestion}."
        case Phase.PHASE_ANSWER:
            return f"Show {asker} a card, to answer: {words.asking(position.turn.suggestion)}"
        case Phase.PHASE_SHOW_ANY:
            return f"Show {asker} any one of your cards."
    return f"You must {task(prompt, words)}."


def task(prompt: Prompt, words: Wording) -> str:
    """Returns what the prompted seat has to do, as a verb phrase."""
    return {
        Phase.PHASE_MOVE: "move",
        Phase.PHASE_SUGGEST: words.suggest,
        Phase.PHASE_ANSWER: "show a card",
        Phase.PHASE_SHOW_ANY: "show a card",
        Phase.PHASE_LOOK: "look at a face-down card",
        Phase.PHASE_PICK_ROOM: "pick a room",
        Phase.PHASE_PICK_SEAT: "pick a player",
        Phase.PHASE_NAME_CARD: "name a card",
    }.get(prompt.phase, "play")


def _in_lobby(view: View, words: Wording) -> str:
    table = view.table
    if table.awaited:
        return (
            f"Waiting for {listed(map(clean, table.awaited))}. The game starts when they come, "
            f"or without them at {time_of_day(table.starts_ms, view.now_ms)}."
        )
    if table.starts_ms and (table.league or table.settings.rated):
        return "The game starts shortly."
    if table.starts_ms:
        return "Waiting for players. Bots will fill the empty seats shortly."
    starter = table.deputy or table.host
    host = next((each for each in table.members if each.player_id == starter), None)
    if host is None:
        return "Waiting for players."
    if host.player_id != words.player_id:
        return f"Waiting for {member_name(host)} to start the game."
    if len({each.team or each.player_id for each in table.members}) < 2:
        return "Waiting for players." + ("" if table.settings.rated else " You can also add bots.")
    return "Start the game when everyone is here."
