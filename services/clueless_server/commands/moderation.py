"""The admin commands for players and reports, and `clueless-server log`."""

import sys
import time
from typing import Annotated, Any

import typer

from clueless.text import clean, counted
from clueless.v1 import admin_pb2 as pb
from clueless.v1.record_pb2 import Person
from clueless_server.commands.admin_options import (
    LOCAL,
    AsJson,
    CaFile,
    Server,
    Tls,
    Token,
    as_json_text,
    connect,
    table,
)
from clueless_server.commands.options import option

_MOST_FOUND = 50


def _text(typed: str) -> str:
    # Bytes that the locale could not decode arrive as surrogates, which cannot be sent.
    if any("\ud800" <= char <= "\udfff" for char in typed):
        raise typer.BadParameter("it is not valid text in this terminal's encoding")
    return typed


def _argument(metavar: str, text: str) -> Any:
    return typer.Argument(help=text, metavar=metavar, callback=_text, show_default=False)


Player = Annotated[str, _argument("PLAYER", "An id from `find`, or an account's name.")]


def find(
    text: Annotated[str, _argument("TEXT", "An id, part of a name, or a game's code.")],
    admin_token: Token,
    server: Server = LOCAL,
    tls: Tls = False,
    ca_file: CaFile = None,
    as_json: AsJson = False,
) -> None:
    """Find players by id, by name, or by a game that they are in."""
    with connect(server, admin_token, tls, ca_file) as admin:
        found = admin.call("FindPlayers", pb.FindPlayersRequest(text=text))
    _print(as_json_text(found) if as_json else _describe_players(found))


def ban(
    player: Player,
    admin_token: Token,
    reason: Annotated[str, _argument("[REASON]", "The player is shown this.")] = "",
    server: Server = LOCAL,
    tls: Tls = False,
    ca_file: CaFile = None,
    as_json: AsJson = False,
) -> None:
    """Refuse a player's calls, end their streams and take them out of their games."""
    with connect(server, admin_token, tls, ca_file) as admin:
        after = admin.call("Moderate", pb.ModerateRequest(player=player, ban=reason)).player
    _print(as_json_text(after) if as_json else f"{_who(after.person)} is banned.")


def unban(
    player: Player,
    admin_token: Token,
    server: Server = LOCAL,
    tls: Tls = False,
    ca_file: CaFile = None,
    as_json: AsJson = False,
) -> None:
    """Lift a ban."""
    with connect(server, admin_token, tls, ca_file) as admin:
        after = admin.call("Moderate", pb.ModerateRequest(player=player, unban=True)).player
    _print(as_json_text(after) if as_json else f"{_who(after.person)} is not banned.")


def rename(
    player: Player,
    name: Annotated[str, _argument("NAME", "Their new name.")],
    admin_token: Token,
    server: Server = LOCAL,
    tls: Tls = False,
    ca_file: CaFile = None,
    as_json: AsJson = False,
) -> None:
    """Give a player another name."""
    with connect(server, admin_token, tls, ca_file) as admin:
        after = admin.call("Moderate", pb.ModerateRequest(player=player, rename=name)).player
    _print(as_json_text(after) if as_json else f"{clean(player)} is now {_who(after.person)}.")


def revoke(
    player: Player,
    admin_token: Token,
    server: Server = LOCAL,
    tls: Tls = False,
    ca_file: CaFile = None,
    as_json: AsJson = False,
) -> None:
    """Sign all of a player's devices out. An account can log in again, and a guest cannot."""
    with connect(server, admin_token, tls, ca_file) as admin:
        after = admin.call("Moderate", pb.ModerateRequest(player=player, revoke=True)).player
    _print(as_json_text(after) if as_json else f"{_who(after.person)} is signed out everywhere.")


def reports(
    admin_token: Token,
    server: Server = LOCAL,
    tls: Tls = False,
    ca_file: CaFile = None,
    as_json: AsJson = False,
) -> None:
    """Read the open reports with their chat, the oldest first."""
    with connect(server, admin_token, tls, ca_file) as admin:
        listed = admin.call("ListReports", pb.ListReportsRequest())
    total = counted(listed.open, "open report")
    if listed.open > len(listed.reports):
        total += f", of which these are the oldest {len(listed.reports)}"
    total += ". Close one with `clueless-server close-report ID`." if listed.open else "."
    parts = [*map(_describe_report, listed.reports), total]
    _print(as_json_text(listed) if as_json else "\n\n".join(parts))


def close_report(
    report: Annotated[str, _argument("ID", "An id from `reports`.")],
    admin_token: Token,
    server: Server = LOCAL,
    tls: Tls = False,
    ca_file: CaFile = None,
    as_json: AsJson = False,
) -> None:
    """Delete a report that has been dealt with."""
    with connect(server, admin_token, tls, ca_file) as admin:
        closed = admin.call("CloseReport", pb.CloseReportRequest(id=report))
    _print(as_json_text(closed) if as_json else f"Report {clean(report)} is closed.")


def log(
    admin_token: Token,
    count: Annotated[
        int, option("--count", "How many actions to list.", min=1, max=10_000, metavar="N")
    ] = 50,
    server: Server = LOCAL,
    tls: Tls = False,
    ca_file: CaFile = None,
    as_json: AsJson = False,
) -> None:
    """List what operators have done lately, the oldest first."""
    with connect(server, admin_token, tls, ca_file) as admin:
        logged = admin.call("GetAdminLog", pb.GetAdminLogRequest(count=count))
    rows = [("TIME", "ACTION", "TARGET", "FROM", "DETAIL")]
    for each in logged.actions:
        rows.append((_when(each.at_ms), each.action, each.target, each.address or "-", each.detail))
    described = table(rows) if logged.actions else "No admin action has been logged."
    _print(as_json_text(logged) if as_json else described)


def _describe_players(found: pb.FindPlayersResponse) -> str:
    if not found.players:
        return "No player matches."
    rows = [("ID", "NAME", "KIND", "DEVICES", "GAMES", "BANNED")]
    for each in found.players:
        person, games = each.person, " ".join(each.games) or "-"
        kind = "account" if person.account else "guest"
        banned = f"yes: {each.ban}".removesuffix(": ") if each.HasField("ban") else "no"
        rows.append((person.id, person.name, kind, str(each.devices), games, banned))
    more = "\nThere may be more. Give more of the name." if len(rows) > _MOST_FOUND else ""
    return table(rows) + more


def _describe_report(report: pb.PlayerReport) -> str:
    game = f", in game {report.code}" if report.code else ""
    lines = [
        f"Report {report.id}, at {_when(report.at_ms)}{game}",
        f"  About:  {_who(report.reported)}",
        f"  From:   {_who(report.reporter)}",
        f"  Reason: {report.reason}",
    ]
    lines += ["  Chat, with > before the reported player's messages:"] if report.chat else []
    for each in report.chat:
        mark = ">" if each.player_id == report.reported.id else " "
        team = "[team] " if each.team else ""
        lines.append(f"  {mark} {_when(each.at_ms)} {team}{each.name}: {each.text}")
    return "\n".join(map(clean, lines))


def _who(person: Person) -> str:
    return clean(f"{person.name} ({person.id})")


def _when(ms: int) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(ms / 1000))


def _print(text: str) -> None:
    # A name can be in a script that this terminal's encoding lacks.
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, errors="backslashreplace").decode(encoding))
