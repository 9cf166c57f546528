"""Runs a hosted game without a server.

Commands go straight to the table, and tests set the time.
"""

import pytest

from clueless.refusal import Refused
from clueless.table import commands, results, schedule, visibility
from clueless.table.members import member_of
from clueless.table.schedule import TimerKind
from clueless.v1.action_pb2 import Action
from clueless.v1.event_pb2 import NoticeKind
from clueless.v1.record_pb2 import Finish
from clueless.v1.refusal_pb2 import Reason
from clueless.v1.stored_pb2 import Command, GameRecord
from support.games import action, rulebook
from support.streams import news_for

EPOCH_MS = 1_800_000_000_000
TIMER_COMMANDS = {
    TimerKind.BOT_MOVE: "bot_act",
    TimerKind.TIME_OUT: "time_out",
    TimerKind.QUICK_START: "fill_and_start",
    TimerKind.HOST_ABSENT: "mark_host_absent",
    TimerKind.DROP_ABSENT: "drop_absent",
    TimerKind.OPEN_TO_ALL: "open_to_all",
    TimerKind.ARRANGED_START: "fill_and_start",
    TimerKind.END_PAUSE: "end_pause",
}


def book_for(command, record):
    """Here an edition's digest is its id."""
    return rulebook(command.edition_digest or record.table.edition_digest)


def dull_action(view):
    """Returns a legal action that is never an accusation."""
    legal = view.legal
    for kind in ("end_turn", "roll"):
        if getattr(legal, kind):
            return action(kind)
    for kind in ("show", "look", "move", "pick_seat", "name_card"):
        if choices := getattr(legal, kind):
            return action(kind, choices[0])
    return action("suggest", f"penny comic {legal.suggest[0]}")


class Hosted:
    """A person's id is their name in lower case. The server's own commands come from "".

    People have accounts if the game is rated, unless a command says otherwise.
    """

    def __init__(self, edition="clue-less", *, host="ann", seed=0, opening=None, **settings):
        self.record = GameRecord()
        self.log = []
        self.now_ms = EPOCH_MS
        self.accounts = bool(settings.get("rated"))
        opening = {"code": "CFHJKL", "seed": b"seed %027d" % seed, **(opening or {})}
        self.do(host, "open", {"settings": settings, **opening}, edition=edition)

    @classmethod
    def playing(cls, seats, edition="clue-less", **settings):
        """Starts a game from seats like "ann:scarlet bob bot:green".

        All are connected; ann hosts.
        """
        game = cls(edition, **settings)
        names = []
        for name, _, character in (seat.partition(":") for seat in seats.split()):
            if name == "bot":
                game.do("ann", "add_bot", {"character": character})
                continue
            names.append(name)
            game.do(name, "join_game")
            if character:
                game.do(name, "pick_character", {"character": character})
        return game.connect(*names).do("ann", "start_game")

    @classmethod
    def arranged(cls, seats, edition="clue-less", *, league="chess", wait=60, **settings):
        """Opens a table that keeps seats for people such as "ann bob". None has joined yet."""
        arrangement = {
            "seats": [{"player_id": each, "name": each.title()} for each in seats.split()],
            "wait_ms": wait * 1000,
            "place": {"league": league, "season": 1} if league else None,
        }
        return cls(edition, host="", opening={"arrangement": arrangement}, **settings)

    @property
    def table(self):
        return self.record.table

    @property
    def book(self):
        return rulebook(self.table.edition_digest)

    @property
    def position(self):
        return self.record.state.position

    @property
    def prompt(self):
        return self.position.prompt

    @property
    def due(self):
        return schedule.next_due(self.record, schedule.Retention())

    @property
    def seconds_left(self):
        return (self.table.deadline_ms - self.now_ms) / 1000 if self.table.deadline_ms else None

    @property
    def happened(self):
        """Lists the kinds of the last entry's events. A notice is listed by its own kind."""
        return [
            NoticeKind.Name(event.notice.kind).removeprefix("NOTICE_KIND_").lower()
            if event.HasField("notice")
            else event.WhichOneof("kind")
            for event in self.log[-1].events
        ]

    @property
    def summary(self):
        return results.summary_of(self.record)

    @property
    def finishes(self):
        return {
            each.person.id: Finish.Name(each.finish).removeprefix("FINISH_").lower()
            for each in self.summary.placings
        }

    def member(self, player_id):
        return member_of(self.table, player_id)

    def view(self, player_id):
        return visibility.view_for(self.record, player_id, self.now_ms)

    def told(self, player_id, entry=None):
        """Returns the update that a stream would now carry for an entry, by default the last."""
        return news_for(self.record, entry or self.log[-1], player_id).update

    def hand(self, player_id):
        return list(self.view(player_id).hand)

    def apply(self, command):
        book = book_for(command, self.record)
        applied = commands.apply(book, self.record, command, self.now_ms)
        self.record = applied.record
        if applied.entry:
            self.log.append(applied.entry)
        return applied

    def send(self, who, kind, request=None, *, request_id="", edition="", **more):
        command = Command(
            player_id=who,
            name=who.title(),
            request_id=request_id,
            edition_digest=edition,
            **{"account": self.accounts and bool(who), kind: request or {}, **more},
        )
        return self.apply(command)

    def do(self, *command, **more):
        self.send(*command, **more)
        return self

    def refusal(self, *command, **more):
        """Returns the name of the reason for which a command is refused."""
        with pytest.raises(Refused) as refused:
            self.send(*command, **more)
        return Reason.Name(refused.value.reason).removeprefix("REASON_")

    def change(self, edition="clue-less", **settings):
        return self.do("ann", "change_settings", {"settings": settings}, edition=edition)

    def join(self, *player_ids):
        for player_id in player_ids:
            self.do(player_id, "join_game")
        return self

    def connect(self, *player_ids, gateway="east"):
        """These, and no others, are now connected through the gateway."""
        return self.do("", "attend", {"gateway": gateway, "player_ids": player_ids})

    def wait(self, seconds):
        self.now_ms += int(seconds * 1000)
        return self

    def time_out(self):
        self.now_ms = self.table.deadline_ms
        return self.do("", "time_out")

    def run_timer(self):
        """Waits for whatever is due next, other than a bot's move or expiry, and does it."""
        due = self.due
        self.now_ms = max(self.now_ms, due.at_ms)
        return self.do("", TIMER_COMMANDS[due.kind])

    def answer(self, chosen):
        return {"prompt": self.prompt.id, "action": chosen}

    def act(self, who, kind, value=None):
        return self.do(who, "act", self.answer(action(kind, value)))

    def accuse(self, who, *, rightly):
        guess = Action(accuse=self.record.state.deal.envelope)
        if not rightly:
            guess.accuse.room = next(r for r in self.book.rooms if r != guess.accuse.room)
        return self.do(who, "act", self.answer(guess))

    def ask(self, who, holder):
        """A Clue-Less seat suggests one of another's cards, and none that a third could show."""
        state, seat = self.record.state, self.member(who).character
        cards = [*self.hand(holder), *self.hand(who), *_ids(state.deal.envelope)]
        kinds = self.book.suspects, self.book.weapons, self.book.rooms
        suspect, weapon, room = (next(c for c in cards if c in kind) for kind in kinds)
        state.position.tokens[seat] = self.book.exits[room][0]
        state.legal.move.append(room)
        return self.act(who, "move", room).act(who, "suggest", f"{suspect} {weapon} {room}")


def _ids(trio):
    return trio.suspect, trio.weapon, trio.room
