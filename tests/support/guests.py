"""Callers of a real server over bare gRPC, without the client library in between."""

import queue
import random
import time
from functools import partial

import grpc
import pytest
import redis
from google.protobuf.message_factory import GetMessageClass
from grpc_status import rpc_status

from clueless.rules import Rulebook
from clueless.v1 import service_pb2 as api
from clueless.v1.position_pb2 import PHASE_ANSWER
from clueless.v1.refusal_pb2 import Reason, Refusal
from clueless.v1.service_pb2_grpc import GameServiceStub
from clueless.v1.table_pb2 import STAGE_FINISHED
from support.contract import promised_status

SERVICE = api.DESCRIPTOR.services_by_name["GameService"]
PATIENCE = 90


def redis_of(server):
    if "--redis-url" in server.options:
        pytest.skip("it looks into the server's own Redis")
    return redis.Redis.from_url((server.data_dir / "redis-url").read_text().strip(), protocol=2)


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.02)
    return result


def refusal_in(error):
    """A failed call's Refusal, which must come with the status that its reason promises."""
    status = rpc_status.from_call(error)
    assert status, f"no refusal in {error.code()}: {error.details()}"
    refusal = Refusal()
    assert status.details[0].Unpack(refusal)
    assert error.code() == promised_status()[refusal.reason]
    assert refusal.message == error.details() != ""
    return refusal


def reason_name(refusal):
    return Reason.Name(refusal.reason).removeprefix("REASON_")


def refused(call, *arguments, **fields):
    """The name of the reason for which a call fails."""
    with pytest.raises(grpc.RpcError) as failure:
        call(*arguments, **fields)
    return reason_name(refusal_in(failure.value))


def outcome(future):
    """A call's response, or the name of its refusal's reason."""
    return reason_name(refusal_in(future)) if future.exception() else future.result()


class Guest:
    """Each unary call is a method that takes its request's fields: `ann.JoinGame(code=code)`."""

    def __init__(self, channel, token="", *, address=""):
        self.stub = GameServiceStub(channel)
        self.token = token
        self.id = token.partition(".")[0]
        self.address = address

    def sign_in(self, name, password=""):
        welcome = self.SignIn(name=name, password=password)
        self.token, self.id = welcome.token, welcome.player.id
        return self

    @property
    def options(self):
        metadata = [("authorization", f"Bearer {self.token}")] if self.token else []
        metadata += [("x-forwarded-for", self.address)] if self.address else []
        return {"metadata": metadata, "timeout": PATIENCE, "wait_for_ready": True}

    def start(self, method, **fields):
        """Makes a call without waiting for it."""
        request = GetMessageClass(SERVICE.methods_by_name[method].input_type)(**fields)
        return getattr(self.stub, method).future(request, **self.options)

    def __getattr__(self, method):
        if method not in SERVICE.methods_by_name:
            raise AttributeError(method)
        return partial(self._call, method)

    def _call(self, method, **fields):
        """On a busy machine an actor can take longer to start than a call waits for one."""
        request = GetMessageClass(SERVICE.methods_by_name[method].input_type)(**fields)
        for _ in range(5):
            try:
                return getattr(self.stub, method)(request, **self.options)
            except grpc.RpcError as error:
                if error.code() != grpc.StatusCode.UNAVAILABLE:
                    raise
        raise AssertionError(f"{method} stayed unavailable")

    def view(self, code):
        return self.GetView(code=code).view

    def codes(self, listing):
        return [game.table.code for game in self.ListGames(listing=listing, page_size=100).games]

    def follow(self, code, after_seq=0, how="Watch", **more):
        return Stream(self, api.WatchRequest(code=code, after_seq=after_seq, **more), how)

    def history(self, code, after_seq=0, how="Watch"):
        with self.follow(code, after_seq, how) as stream:
            return stream.updates


class Stream:
    """A Watch or a Play that has caught up. It reads on only when asked, and keeps what it read."""

    def __init__(self, guest, request, how):
        self.news = []
        self._outbox = queue.SimpleQueue()
        if how == "Play":
            self.send(watch=request)
            request = iter(self._outbox.get, None)
        self._call = getattr(guest.stub, how)(request, **guest.options)
        try:
            self.caught_up = self.next("caught_up")
        except grpc.RpcError:
            self.close()
            raise

    @property
    def updates(self):
        return [news.update for news in self.news if news.HasField("update")]

    @property
    def events(self):
        return events_in(self.updates)

    def send(self, **fields):
        self._outbox.put(api.PlayRequest(**fields))

    def next(self, kind, wanted=lambda _: True):
        while True:
            self.news.append(next(self._call).news)
            if self.news[-1].HasField(kind) and wanted(getattr(self.news[-1], kind)):
                return getattr(self.news[-1], kind)

    def reach(self, seq):
        if max([self.caught_up.seq, *(update.seq for update in self.updates)]) < seq:
            self.next("update", lambda update: update.seq >= seq)
        return self

    def close(self):
        self._call.cancel()
        self._outbox.put(None)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()


def events_in(updates):
    return [event for update in updates for event in update.events]


def lobby(host, *others, bots=(), **settings):
    code = host.CreateGame(settings={"clock_seconds": 0, "bot_pause_ms": 0} | settings).code
    for guest in others:
        guest.JoinGame(code=code)
    for level in bots:
        host.AddBot(code=code, level=level)
    return code


class Party:
    """The people of a game that has started. They ask for one another's cards, and never accuse."""

    def __init__(self, code, *guests):
        self.code = code
        self.guests = guests
        self.book = Rulebook(guests[0].GetEdition(code=code).edition)
        self.seats = {guest.view(code).seat: guest for guest in guests}
        self._hands = {seat: guest.view(code).hand for seat, guest in self.seats.items()}
        self._rng = random.Random(0)

    @classmethod
    def start(cls, *guests, **more):
        code = lobby(*guests, **more)
        guests[0].StartGame(code=code)
        return cls(code, *guests)

    @property
    def view(self):
        return self.guests[0].view(self.code)

    @property
    def prompted(self):
        return self.seats.get(self.view.position.prompt.seat)

    def choice(self, guest):
        """The fields of the guest's next Act."""
        view = guest.view(self.code)
        return {"code": self.code, "prompt": view.position.prompt.id, "action": self._pry(view)}

    def _pry(self, view):
        book, legal, rng = self.book, view.legal, self._rng
        if legal.suggest:
            theirs = [c for seat, hand in self._hands.items() if seat != view.seat for c in hand]
            suspect, weapon = (
                rng.choice([card for card in kind if card in theirs] or kind)
                for kind in (book.suspects, book.weapons)
            )
            return {"suggest": {"suspect": suspect, "weapon": weapon, "room": legal.suggest[0]}}
        if legal.move:
            return {"move": rng.choice([p for p in legal.move if p in book.rooms] or legal.move)}
        if legal.show or legal.look:
            return {"show": legal.show[0]} if legal.show else {"look": legal.look[0]}
        return {"roll" if legal.roll else "end_turn": {}}

    def step(self):
        guest = self.prompted
        return guest.Act(**self.choice(guest)).seq

    def play_until_a_card_is_owed(self):
        while self.view.position.prompt.phase != PHASE_ANSWER:
            self.step()
        return self

    def play_out(self, *, first=0):
        """After a few actions, lends every seat to a bot and waits for the ending."""
        for _ in range(first):
            eventually(lambda: self.prompted or self.view.table.stage == STAGE_FINISHED)
            if self.prompted:
                self.step()
        return eventually(self._lend_or_end)

    def _lend_or_end(self):
        view = self.view
        if view.table.stage == STAGE_FINISHED:
            return view.position.ending
        host = next(guest for guest in self.guests if guest.id == view.table.host)
        for member in view.table.members:
            if not (member.bot or member.away or member.connected):
                lent = outcome(host.start("LendSeat", code=self.code, player_id=member.player_id))
                assert lent in ("GAME_OVER", "NOT_ALLOWED") or lent.seq
        return None
