"""Makes random commands, valid and invalid, for a hosted game."""

from clueless import editions
from clueless.table import commands
from clueless.table.members import people
from clueless.table.schedule import TimerKind
from clueless.v1.stored_pb2 import Command
from clueless.v1.table_pb2 import STAGE_LOBBY, STAGE_PLAYING
from support.games import EXAMPLES, random_action, rulebook
from support.tables import TIMER_COMMANDS, Hosted

EDITIONS = list(editions.available(EXAMPLES))
PEOPLE = ["ann", "bob", "cat", "dan", "eve", "fay", "gus"]
GATEWAYS = ["east", "west", "north"]

IN_THE_LOBBY = {"join_game": 12, "pick_character": 3, "pick_team": 3, "add_bot": 3, "start_game": 2}
IN_THE_LOBBY |= {"attend": 6, "timer": 1}
FROM_THE_SERVER = {*TIMER_COMMANDS.values(), "attend", "restart_clock", "call_off"}
FROM_THE_SERVER |= {"excuse_absences", "stop_expecting", "withdraw_rematch", "hold", "void"}
IN_PLAY = {"act": 40, "timer": 25, "attend": 8, "pause_game": 4, "lend_seat": 3}
RARE = {"resign": 0.4, "leave_game": 0.4, "end_game": 0.05, "call_off": 0.05, "fill_and_start": 0}
RARE |= {"void": 0.05}
GUEST = "gus"
COMPETITIVE = ["rated", "rated-rematch", "rated-match", "league", "rated-league"]


def open_table(edition, settings, seed):
    """Opens a hosted game, a rematch or (without teams) a quick match, depending on the seed."""
    returning = [{"player_id": "ann"}, {"player_id": "bob"}, {"bot": 1}]
    quick = {} if settings["teams"] else {"quick_wait_ms": 9000}
    opening = [{}, {"returning": returning}, quick][seed % 3]
    return Hosted(edition, seed=seed, opening=opening, **settings)


def open_competitive_table(kind, edition, seed):
    """Opens one of the COMPETITIVE kinds of table."""
    settings = {"seed": seed, "rated": "rated" in kind, "clock_seconds": 60}
    if kind in ("rated", "rated-rematch"):
        returning = [{"player_id": each} for each in PEOPLE[:3] if kind == "rated-rematch"]
        return Hosted(edition, opening={"returning": returning}, **settings)
    league = "chess" if "league" in kind else ""
    seats = " ".join(["dan", "ann", "cat", "bob"][: rulebook(edition).max_seats])
    return Hosted.arranged(seats, edition, league=league, **settings)


def random_command(game, rng, settings):
    favoured = IN_THE_LOBBY if game.table.stage == STAGE_LOBBY else IN_PLAY
    weights = dict.fromkeys(sorted(commands.HANDLERS), 0.6) | RARE | favoured
    (kind,) = rng.choices(list(weights), list(weights.values()))
    seated = [member.player_id for member in people(game.table)] or PEOPLE
    who = rng.choice(
        [game.table.deputy or game.table.host or "ann", rng.choice(seated), rng.choice(PEOPLE)]
    )
    if kind == "timer":
        return timer_command(game, rng)
    if kind in FROM_THE_SERVER:
        who = ""
    elif kind == "join_game":
        who = rng.choice(PEOPLE)
    elif kind == "act" and rng.random() < 0.9:
        who = rng.choice(able_to_act(game) or [who])
    edition = game.table.edition_digest if rng.random() < 0.8 else rng.choice(EDITIONS)
    return Command(
        player_id=who,
        name=who.title(),
        account=who not in ("", GUEST),
        request_id=str(rng.randrange(400)),
        edition_digest=edition if kind == "change_settings" else "",
        **{kind: random_request(game, rng, kind, settings)},
    )


def random_request(game, rng, kind, settings):
    if kind in ("offer_rematch", "withdraw_rematch"):
        return "MMMMMM"
    if kind in ("act", "bot_act") and game.table.stage == STAGE_PLAYING:
        return game.answer(random_action(game.book, game.record.state, rng, rashness=0.04))
    fields = {
        "character": rng.choice(["", "", "nobody", *game.book.suspects]),
        "team": rng.choice([0, 0, 0, 0, 1, 2, 3]),
        "level": rng.randrange(5),
        "player_id": rng.choice([m.player_id for m in game.table.members] + ["zed"]),
        "settings": settings | rng.choice([{}, {}, {"teams": not settings["teams"]}]),
        "enabled": rng.random() < 0.5,
        "paused": rng.random() < 0.3,
        "text": rng.choice(["hello", " hi  ", ""]),
        "seconds": rng.choice([0, 1, 30, 60]),
        "barred": rng.random() < 0.5,
        "gateway": rng.choice(GATEWAYS),
        "player_ids": rng.sample(PEOPLE, rng.randrange(5)),
    }
    known = Command.DESCRIPTOR.fields_by_name[kind].message_type.fields_by_name
    return {name: value for name, value in fields.items() if name in known}


def timer_command(game, rng):
    """Returns the command that the server's next timer would send, or None if that is expiry."""
    due = game.due
    if due.kind is TimerKind.EXPIRE:
        return None
    game.now_ms = max(game.now_ms, due.at_ms)
    kind = TIMER_COMMANDS[due.kind]
    return Command(**{kind: random_request(game, rng, kind, {"teams": False})})


def able_to_act(game):
    return [who for who in PEOPLE if game.view(who).legal.ListFields()]
