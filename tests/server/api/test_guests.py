import pytest

from clueless.v1 import service_pb2 as api
from support.guests import SERVICE, Guest, Party, lobby, redis_of, refused

FOR_ANYONE = ("SignIn", "ListEditions", "GetRules", "GetServerInfo")
NEED_A_TOKEN = [m.name for m in SERVICE.methods if m.name not in FOR_ANYONE]
FOR_ANY_GUEST = {"GetEdition", "JoinGame", "GetView", "Watch", "GetReplay"}
FOR_ANY_GUEST |= {"GetNotepad", "GetHint", "GetReview", "GetCoaching", "GetRules"}
FOR_PLAYERS = [
    method.name
    for method in SERVICE.methods
    if "code" in method.input_type.fields_by_name and method.name not in FOR_ANY_GUEST
]


def test_a_guest_is_who_they_signed_in_as(channel):
    guest = Guest(channel).sign_in("  李小龍 ")
    assert guest.GetPlayer().player == api.Player(id=guest.id, name="李小龍")
    assert Guest(channel).sign_in("李小龍").id != guest.id


@pytest.mark.parametrize("name", ["", "x" * 33, "Ann\nINFO game created", "\x1b]0;Ann\x07"])
def test_a_name_that_is_not_one_short_line_is_refused(channel, name):
    assert refused(Guest(channel).SignIn, name=name) == "BAD_REQUEST"


def test_the_editions_need_no_token_and_the_default_comes_first(channel):
    offered = Guest(channel).ListEditions().editions
    assert [edition.id for edition in offered] == ["clue-less", "big-bang", "classic"]


@pytest.mark.parametrize("method", NEED_A_TOKEN)
def test_every_other_call_needs_a_whole_token_of_this_server(channel, ann, bob, method):
    secret = ann.token.partition(".")[2]
    for token in ("", ann.id, ann.token[:-1], f"{bob.id}.{secret}", f"{'0' * 16}.{secret}"):
        caller = Guest(channel, token)
        if method in ("Watch", "Play"):
            assert refused(caller.follow, "CCCCCC", how=method) == "BAD_TOKEN"
        else:
            assert refused(getattr(caller, method)) == "BAD_TOKEN"


def test_a_token_acts_only_for_its_own_seats(ann, bob, stranger):
    lobby(stranger)
    party = Party.start(ann, bob)
    before = party.view.seq
    answers = {name: refused(getattr(stranger, name), code=party.code) for name in FOR_PLAYERS}
    assert answers == dict.fromkeys(FOR_PLAYERS, "NOT_SEATED")
    assert party.view.seq == before
    mover = party.prompted
    assert refused((bob if mover is ann else ann).Act, **party.choice(mover)) == "NOT_YOUR_TURN"


def test_a_token_is_neither_stored_nor_logged(server, channel, ann, bob):
    Party.start(ann, bob).step()
    secret = ann.token.partition(".")[2]
    hashed = redis_of(server).hget(f"clueless:guest:{ann.id}", "secret").decode()
    stored = b"".join(path.read_bytes() for path in server.data_dir.glob("redis/**/*.aof"))
    assert ann.id.encode() in stored and secret.encode() not in stored
    assert secret not in server.stderr
    assert refused(Guest(channel, f"{ann.id}.{hashed}").GetPlayer) == "BAD_TOKEN"


def test_what_people_write_becomes_no_key_and_no_log_line(server, sign_in, bob):
    text = "[b]{x}%s *:mark€d"
    writer = sign_in(text)
    code = writer.CreateGame(request_id=text).code
    writer.SendChat(code=code, request_id=text, text=text)
    chat = bob.history(code)[-1].events[0].chat
    assert (chat.name, chat.text) == (text, text)
    assert not redis_of(server).keys("*mark€d*") and "mark€d" not in server.stderr
