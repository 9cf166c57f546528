"""Turns the list of table commands in a view into what a front end offers."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from clueless.refusal import Refused
from clueless.table import permissions
from clueless.table.allowed import commands_from_view, in_every_server
from clueless.v1.event_pb2 import NoticeKind
from clueless.v1.view_pb2 import TableCommands
from clueless_client.presenter import commands
from clueless_client.presenter.commands import Command
from clueless_client.presenter.followed import FollowedGame
from clueless_client.presenter.text import listed
from clueless_client.presenter.wording import member_name


class Target(NamedTuple):
    """A player or a team that a command can be used on. The id is the command's argument."""

    id: str
    name: str
    character: str = ""


@dataclass(frozen=True)
class Offer:
    """A command that the viewer may use now."""

    command: Command
    label: str
    targets: tuple[Target, ...] = ()
    # These are the arguments to use if the player gives none, as when they press a key.
    arguments: tuple[object, ...] = ()


def offers(game: FollowedGame) -> dict[Command, Offer]:
    """Makes an offer of each command that the view lists, and of no other."""
    view = game.view
    if view.HasField("commands"):
        listing = view.commands
    else:
        listing = commands_from_view(view, game.player_id)
    allowed = set(listing.allowed)
    return {each: _offer(each, game, listing) for each in commands.ALL if each.id in allowed}


def suggested(game: FollowedGame) -> Offer | None:
    """Picks the offer that a player who is only waiting most likely wants, if there is one."""
    offered = offers(game)
    for command in (commands.UNPAUSE, commands.RECLAIM, commands.SKIP):
        if command in offered:
            return offered[command]
    still_answers = game.me and not (game.me.auto_answer or game.me.resigned)
    if commands.AUTO_ANSWER in offered and game.is_out and still_answers:
        return replace(offered[commands.AUTO_ANSWER], label="Let the server show your cards")
    return None


def why_not(game: FollowedGame, command: Command) -> str:
    """Explains why a command is not offered. Returns an empty string if it is offered."""
    if command in offers(game):
        return ""
    if game.me is None and command is commands.CHAT:
        return "Spectators can read the chat, but not write in it."
    if game.me is None and command is not commands.JOIN:
        return "That is for players, and you are watching."
    view = game.view
    if not view.HasField("commands") and not in_every_server(command.id):
        return "This server is too old for that."
    seats_out, log_full = permissions.seats_out(view.position), permissions.log_is_full(view.seq)
    facts = permissions.TableFacts(view.table, view.HasField("position"), seats_out, log_full)
    try:
        if command.check:
            command.check(facts, game.player_id)
    except Refused as refused:
        return str(refused)
    return "This game is too long for anything but moves." if log_full else command.otherwise


def _offer(command: Command, game: FollowedGame, listing: TableCommands) -> Offer:
    offer = Offer(command, command.label)
    match command:
        case commands.REMOVE:
            return replace(offer, targets=_players(game, listing.removable[:]))
        case commands.LEND:
            return replace(offer, targets=_players(game, listing.lendable[:]))
        case commands.TRANSFER_HOST:
            return replace(offer, targets=_players(game, listing.successors[:]))
        case commands.PICK_TEAM:
            teams = tuple(Target(str(team), f"Team {team}") for team in listing.teams)
            return replace(offer, targets=teams)
        case commands.AUTO_ANSWER if game.me and game.me.auto_answer:
            return replace(offer, label="Turn auto-answer off", arguments=(False,))
        case commands.AUTO_ANSWER:
            return replace(offer, arguments=(True,))
        case commands.REMATCH if names := _asked_for_rematch(game):
            return replace(offer, label=f"Join {names} in a rematch")
    return offer


def _players(game: FollowedGame, ids: list[str]) -> tuple[Target, ...]:
    return tuple(
        Target(each.player_id, member_name(each), game.words.name(each.character))
        for each in game.table.members
        if each.player_id in ids
    )


def _asked_for_rematch(game: FollowedGame) -> str:
    """Names those who asked for the rematch that is on offer, and have not declined since."""
    asked: dict[str, str] = {}
    for notice in (event.notice for event in game.events):
        match notice.kind:
            case NoticeKind.NOTICE_KIND_REMATCH:
                asked[notice.member.player_id] = member_name(notice.member)
            case NoticeKind.NOTICE_KIND_REMATCH_DECLINED:
                asked.pop(notice.member.player_id, None)
            case NoticeKind.NOTICE_KIND_REMATCH_WITHDRAWN:
                asked.clear()
    return listed(asked.values())
