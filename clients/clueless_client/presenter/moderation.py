"""Mutes, blocks and reports other players, and says what came of it."""

from clueless.names import match
from clueless.v1 import account_pb2 as accounts
from clueless.v1.record_pb2 import RELATION_BLOCKED, RELATION_MUTED, RELATION_UNSPECIFIED, Person
from clueless_client.library.client import Client
from clueless_client.presenter.followed import FollowedGame
from clueless_client.presenter.offers import Target
from clueless_client.presenter.text import clean, counted
from clueless_client.presenter.wording import member_name
from clueless_client.problem import Problem

# These are the words that a player can type, and what each does.
VERBS = {
    "mute": "hide a player's chat",
    "unmute": "see their chat again",
    "block": "hide their chat, and never be matched with them",
    "unblock": "undo a block",
    "report": "tell the server's operator, with the chat attached",
}
_RELATIONS = {"mute": RELATION_MUTED, "block": RELATION_BLOCKED}
_DONE = {
    "mute": "{} is muted. You will not see their chat, and they are not told.",
    "block": "{} is blocked. You will not see their chat or be matched with them.",
    "unmute": "{} is no longer muted.",
    "unblock": "{} is no longer blocked.",
}


async def get_account(client: Client) -> accounts.Account:
    return (await client.call(accounts.GetAccountRequest(), accounts.GetAccountResponse)).account


def verbs_for(account: accounts.Account, player_id: str) -> list[str]:
    """Lists the verbs that would change something."""
    if any(each.id == player_id for each in account.blocked):
        return ["unblock", "report"]
    muted = any(each.id == player_id for each in account.muted)
    return ["unmute" if muted else "mute", "block", "report"]


async def relate(
    client: Client, verb: str, player_id: str
) -> tuple[accounts.SetRelationResponse, str]:
    """Mutes, unmutes, blocks or unblocks someone, and returns a sentence with the answer."""
    account = await get_account(client)
    blocked = next((each for each in account.blocked if each.id == player_id), None)
    muted = next((each for each in account.muted if each.id == player_id), None)
    # The server keeps one choice for each player, so these would undo the other one by accident.
    if blocked and verb in ("mute", "unmute"):
        raise Problem(f"{_name(blocked)} is blocked, which hides their chat. Unblock them first.")
    if muted and not blocked and verb == "unblock":
        raise Problem(f"{_name(muted)} is muted, not blocked. Unmute them instead.")
    relation = _RELATIONS.get(verb, RELATION_UNSPECIFIED)
    request = accounts.SetRelationRequest(player=player_id, relation=relation)
    answer = await client.call(request, accounts.SetRelationResponse)
    said = _DONE[verb] if relation or muted or blocked else "{} was neither muted nor blocked."
    return answer, said.format(_name(answer.person))


async def report(
    client: Client, player_id: str, reason: str, code: str
) -> tuple[accounts.ReportResponse, str]:
    request = accounts.ReportRequest(player=player_id, reason=reason, code=code)
    answer = await client.call(request, accounts.ReportResponse)
    attached = f", with {counted(answer.messages, 'chat message')}" if answer.messages else ""
    return answer, f"You have reported {_name(answer.person)} to the server's operator{attached}."


def others(game: FollowedGame) -> list[Target]:
    """Lists the other people at a table, with those who have left it."""
    return [
        Target(each.player_id, member_name(each), game.words.name(each.character))
        for each in game.table.members
        if not each.bot and each.player_id != game.player_id
    ]


async def carry_out(game: FollowedGame, verb: str, typed: str) -> str:
    """Carries out a line such as "mute Bob" or "report Bob insults", and says what it did."""
    names = {each.id: (each.name, each.character) for each in others(game)}
    if verb != "report":
        if not typed:
            raise Problem(f"Type {verb}, and then a player's name.")
        return (await relate(game.client, verb, _player_id(typed, names)))[1]
    words = typed.split()
    whole = {tuple(name.casefold().split()) for each in names.values() for name in each}
    folded = tuple(typed.casefold().split())
    size = next((n for n in range(len(words), 1, -1) if folded[:n] in whole), 1)
    if len(words) <= size:
        raise Problem("Type report, a player's name, and then what they did.")
    player_id = _player_id(" ".join(words[:size]), names)
    return (await report(game.client, player_id, " ".join(words[size:]), game.code))[1]


def _player_id(typed: str, names: dict[str, tuple[str, str]]) -> str:
    # `match` ignores punctuation, and a name can have nothing else to set it apart.
    exact = (id for id, (name, _) in names.items() if name.casefold() == typed.casefold())
    return next(exact, "") or match(typed, names, "other person")


def _name(person: Person) -> str:
    return clean(person.name)
