"""Nonsense for every call that the service describes. Set FUZZ_ROUNDS for a longer search."""

import os
import random

import grpc
import pytest
from google.protobuf.descriptor import FieldDescriptor as Field
from google.protobuf.message_factory import GetMessageClass

from clueless.v1 import service_pb2 as api
from clueless.v1.table_pb2 import BOT_LEVEL_EASY
from clueless_server.api.limits import MAX_MESSAGE_BYTES
from support.guests import SERVICE, Guest, Party, lobby, reason_name, refusal_in

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 35))
NEVER = ("SERVER_FAULT", "UNAVAILABLE", "GAME_DAMAGED", "UNSPECIFIED")

ODD_TEXT = ["", " ", "\x00", "\x1b[2J", "a\nb", "%s {0} %", "*", "../..", "clueless:wake", "ß" * 3]
ODD_TEXT += ["😀" * 3000, "a" + "\u0301\u0316" * 3000, "x" * 65, "x" * 20_000, "\u202e", "-1"]
REAL_TEXT = ["plum", "rope", "study", "amy", "roof", "envelope", "big-bang", "clue-less"]
NUMBERS = [0, 1, 2, 3, 4, 99, 2**31 - 1, 2**31, 2**32 - 1]


class Nonsense:
    """Fills messages with a mix of real values, so that calls get deep, and odd ones."""

    def __init__(self, rng, known):
        self.rng = rng
        self.known = known

    def message(self, descriptor):
        fields = {}
        for field in self.rng.sample(list(descriptor.fields), len(descriptor.fields)):
            siblings = field.containing_oneof.fields if field.containing_oneof else ()
            if self.rng.random() < 0.85 and not any(other.name in fields for other in siblings):
                many = [self.value(field) for _ in range(self.rng.randrange(3))]
                fields[field.name] = many if field.is_repeated else self.value(field)
        return GetMessageClass(descriptor)(**fields)

    def value(self, field):
        rng = self.rng
        if field.name in self.known and rng.random() < 0.85:
            return self.known[field.name]()
        return {
            Field.TYPE_MESSAGE: lambda: self.message(field.message_type),
            Field.TYPE_STRING: lambda: rng.choice(rng.choice([ODD_TEXT, REAL_TEXT])),
            Field.TYPE_BOOL: lambda: rng.random() < 0.5,
            Field.TYPE_ENUM: lambda: rng.choice([-(2**31), -1, *NUMBERS[:-2]]),
            Field.TYPE_UINT32: lambda: rng.choice(NUMBERS),
            Field.TYPE_UINT64: lambda: rng.choice([*NUMBERS, 2**63, 2**64 - 1]),
        }[field.type]()

    def wire(self, descriptor):
        rng, data = self.rng, self.message(descriptor).SerializeToString()
        if rng.random() < 0.8:
            return data
        cut = rng.randrange(len(data) + 1)
        junk = [b"", b"\xff" * 12, rng.randbytes(20), b"\x0a\x02\xc3\x28", b"\xfb\x07" * 5000]
        return data[:cut] + rng.choice(junk) + rng.choice([b"", data[cut:]])


def send(channel, method, messages, options):
    """Makes any kind of call with bare bytes. Returns how it ended, or "OK" once it works."""
    path = f"/{SERVICE.full_name}/{method.name}"
    try:
        if not method.server_streaming:
            channel.unary_unary(path)(messages[0], **options)
            return "OK"
        if method.client_streaming:
            stream = channel.stream_stream(path)(iter(messages), **options)
        else:
            stream = channel.unary_stream(path)(messages[0], **options)
        for data in stream:
            news = api.PlayResponse.FromString(data).news
            if news.answer.HasField("refusal"):
                return reason_name(news.answer.refusal)
            if news.HasField("answer") or news.update.request_id == "fuzz":
                return "OK"
            if news.HasField("caught_up") and len(messages) == 1:
                return "OK"
    except grpc.RpcError as error:
        if max(map(len, messages)) > MAX_MESSAGE_BYTES:
            assert error.code() == grpc.StatusCode.RESOURCE_EXHAUSTED
            return "TOO_LARGE"
        return reason_name(refusal_in(error))
    raise AssertionError("the stream ended without a reason")


@pytest.mark.parametrize("method", list(SERVICE.methods), ids=lambda method: method.name)
def test_nonsense_is_refused_and_is_never_a_fault(channel, ann, bob, stranger, method):
    rng = random.Random(method.name)
    over = Party.start(ann, bob).code
    ann.EndGame(code=over)
    playing = Party.start(ann, bob, edition="big-bang", teams=True).code
    codes = [lobby(ann, bots=[BOT_LEVEL_EASY]), playing, playing, over, "AAAAAA"]
    nonsense = Nonsense(
        rng,
        {
            "code": lambda: rng.choice(codes),
            "request_id": lambda: rng.randbytes(4).hex(),
            "player_id": lambda: rng.choice([ann.id, bob.id, stranger.id]),
            "prompt": lambda: ann.view(playing).position.prompt.id,
        },
    )
    forged = [Guest(channel, t) for t in ("", ".", "x" * 4000, f"{ann.id}.{'A' * 43}", "a b c")]
    answers = set()
    for _ in range(ROUNDS):
        caller = rng.choice([ann] * 6 + [bob, bob, stranger, rng.choice(forged)])
        messages = [nonsense.wire(method.input_type)]
        if method.client_streaming and rng.random() < 0.8:
            act = nonsense.message(api.ActRequest.DESCRIPTOR)
            act.request_id = "fuzz"
            then = [api.PlayRequest(act=act).SerializeToString(), nonsense.wire(method.input_type)]
            messages = [api.PlayRequest(watch={"code": playing}).SerializeToString(), *then[::-1]]
        answers.add(send(channel, method, messages, caller.options))
    assert answers.isdisjoint(NEVER) and answers - {"BAD_TOKEN", "BAD_REQUEST"}
    for code in codes[:-1]:
        # The nonsense may have barred spectators, or made Ann leave, but never both.
        reader = ann if method.name in ("BarSpectators", "ChangeSettings") else stranger
        assert len(reader.history(code)) >= 1
    for game in ann.ListGames(listing=api.LISTING_MINE, page_size=100).games:
        ann.start("EndGame", code=game.table.code).exception()


@pytest.mark.parametrize("method", list(SERVICE.methods), ids=lambda method: method.name)
def test_malformed_and_oversized_messages_are_refused(channel, ann, method):
    assert send(channel, method, [b"\x0a\xff"], ann.options) == "BAD_REQUEST"
    assert send(channel, method, [bytes(MAX_MESSAGE_BYTES + 1)], ann.options) == "TOO_LARGE"
