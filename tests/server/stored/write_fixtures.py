"""Plays games on a real server, and saves its Redis as the fixture of the current stored format.

Run it once, after raising FORMAT:  PYTHONPATH=tests python tests/server/stored/write_fixtures.py
An older format's folder is never written again: every later version must open it.
"""

import json
import sys
import tempfile
from base64 import b64encode
from pathlib import Path

import grpc
from google.protobuf.json_format import MessageToDict

from clueless.table.commands import FORMAT
from clueless.v1.table_pb2 import BOT_LEVEL_EXPERT
from support.guests import Guest, Party, eventually, lobby, redis_of
from support.servers import ServerProcess


def play(ann, bob, cat):
    """Leaves each game waiting for a person, and returns the codes."""
    finished = Party.start(ann, bob, cat)
    finished.play_out(first=6)
    bob.Rematch(code=finished.code)
    ann.DeclineRematch(code=finished.code)

    owing = Party.start(ann, bob, cat, clock_seconds=3600)
    owing.play_until_a_card_is_owed().step()
    bob.SendChat(code=owing.code, text="Хороший ход")
    owing.play_until_a_card_is_owed()

    dice = Party.start(ann, bob, cat, edition="big-bang", private=True)
    ann.BarSpectators(code=dice.code, barred=True)
    ann.SetClock(code=dice.code, seconds=7200)
    ann.TransferHost(code=dice.code, player_id=cat.id)
    dice.play_until_a_card_is_owed()
    while not dice.view.position.turn.roll:
        dice.step()

    teams = Party.start(ann, bob, cat, edition="big-bang", teams=True)
    teams.play_until_a_card_is_owed().step()
    mark = {"card": "roof", "holder": "envelope", "symbol": "?"}
    ann.WriteNotes(code=teams.code, marks=[mark], notes="Watch the roof.")
    cat.SendTeamChat(code=teams.code, text="Agreed")

    against_a_bot = Party.start(ann, bots=[BOT_LEVEL_EXPERT])
    eventually(lambda: against_a_bot.prompted)

    return {
        "finished": finished.code,
        "owing a card": owing.code,
        "rolled": dice.code,
        "teams": teams.code,
        "against a bot": against_a_bot.code,
        "lobby": lobby(ann, bob, edition="big-bang"),
    }


def dump(redis):
    """Every key as the command that makes it, so that any Redis can load it. None expires."""

    def encoded(values):
        return [b64encode(value).decode() for value in values]

    commands = []
    for key in sorted(redis.keys()):
        match redis.type(key):
            case b"string":
                command, values = "SET", [redis.get(key)]
            case b"list":
                command, values = "RPUSH", redis.lrange(key, 0, -1)
            case b"set":
                command, values = "SADD", sorted(redis.smembers(key))
            case b"hash":
                command, values = "HSET", [x for pair in redis.hgetall(key).items() for x in pair]
            case b"zset":
                pairs = redis.zrange(key, 0, -1, withscores=True)
                command, values = "ZADD", [x for name, at in pairs for x in (b"%d" % at, name)]
            case other:
                raise ValueError(f"{key} is a {other}")
        commands.append({"key": key.decode(), "command": command, "base64": encoded(values)})
    return commands


def expectations(guests, codes):
    """What each guest saw, which is what they must see again."""

    def seen(guest, code):
        answer = guest.GetView(code=code)
        view = answer.view
        position = MessageToDict(view.position)
        desk = MessageToDict(answer.desk)
        secrets = {"seat": view.seat, "hand": list(view.hand), "desk": desk}
        return secrets | {"position": position, "table": MessageToDict(view.table)}

    return {
        "tokens": {name: guest.token for name, guest in guests.items()},
        "players": {name: MessageToDict(g.GetPlayer().player) for name, g in guests.items()},
        "games": {
            label: {"code": code, "seen": {name: seen(g, code) for name, g in guests.items()}}
            for label, code in codes.items()
        },
    }


def main():
    folder = Path(__file__).parent / f"format-{FORMAT}"
    if folder.exists():
        sys.exit(f"{folder} exists, and games stored in that format must go on working.")
    with (
        tempfile.TemporaryDirectory() as data_dir,
        ServerProcess(Path(data_dir), "--no-rate-limits", "--placement", "shared") as server,
        grpc.insecure_channel(server.address) as channel,
    ):
        guests = {name: Guest(channel).sign_in(name) for name in ("Ann", "Bob", "Cat")}
        codes = play(*guests.values())
        # One game is saved with someone connected, as a crash would leave it.
        with guests["Bob"].follow(codes["teams"]) as stream:
            stream.next("update", lambda update: update.view.table.members[1].connected)
            expected, commands = expectations(guests, codes), dump(redis_of(server))
    folder.mkdir()
    (folder / "redis.jsonl").write_text("".join(json.dumps(line) + "\n" for line in commands))
    (folder / "expected.json").write_text(json.dumps(expected, sort_keys=True) + "\n")


if __name__ == "__main__":
    main()
