"""A server that faces strangers: with limits, a password, a proxy and editions of its own."""

import shutil
from contextlib import ExitStack
from itertools import count

import grpc
import pytest

from clueless.v1 import service_pb2 as api
from support.games import EXAMPLES
from support.guests import Guest, Party, lobby, outcome, refused
from support.servers import ServerProcess

PASSWORD = "sésame"
ADDRESSES = (f"192.0.2.{number}" for number in count(1))


@pytest.fixture(scope="module")
def editions_dir(tmp_path_factory):
    folder = tmp_path_factory.mktemp("editions")
    text = (EXAMPLES / "lighthouse.toml").read_text()
    (folder / "lighthouse.toml").write_text(text)
    (folder / "beacon.toml").write_text(text.replace('"lighthouse"', '"beacon"'))
    yield folder
    shutil.rmtree(folder)


@pytest.fixture(scope="module")
def server(tmp_path_factory, editions_dir):
    options = ["--placement", "shared", "--cores", 1, "--trusted-proxy", "127.0.0.1"]
    options += ["--password", PASSWORD, "--editions-dir", editions_dir]
    with ServerProcess(tmp_path_factory.mktemp("public"), *options) as running:
        yield running


@pytest.fixture
def sign_in(channel):
    """The tests stand in for the proxy. Each guest comes from an address of their own."""
    return lambda name="Guest": Guest(channel, address=next(ADDRESSES)).sign_in(name, PASSWORD)


def allowed_before_the_limit(call, at_once=1):
    """How many calls got through before the first was refused as too quick."""
    answers = []
    while "RATE_LIMITED" not in answers:
        assert len(answers) < 50_000
        answers += map(outcome, [call() for _ in range(at_once)])
    return len(answers) - answers.count("RATE_LIMITED")


def test_signing_in_needs_the_password(server, channel, ann):
    caller = Guest(channel, address=next(ADDRESSES))
    for wrong in ("", "sesame"):
        assert refused(caller.sign_in, "Zed", wrong) == "BAD_PASSWORD"
    assert ann.GetPlayer().player.name == "Ann" and PASSWORD not in server.stderr


def test_an_address_has_a_hundred_sign_ins_at_once_and_cannot_pose_as_another(channel, sign_in):
    caller = Guest(channel, address=next(ADDRESSES))
    claimed = count()
    real = caller.address

    def try_a_password():
        caller.address = f"10.0.0.{next(claimed) % 256}, {real}"
        return caller.start("SignIn", name="Zed", password="guess")

    assert allowed_before_the_limit(try_a_password, at_once=10) >= 100
    assert sign_in().token


def test_a_player_has_three_hundred_calls_at_once(ann, bob):
    assert allowed_before_the_limit(lambda: ann.start("GetPlayer"), at_once=400) >= 300
    assert bob.GetPlayer().player.name == "Bob"


def test_calls_with_unknown_tokens_are_counted_by_address(channel):
    caller = Guest(channel, "forged", address=next(ADDRESSES))
    assert allowed_before_the_limit(lambda: caller.start("GetPlayer"), at_once=400) >= 300


def test_a_player_has_twenty_messages_at_once(ann, bob):
    code = lobby(ann, bob)
    said = allowed_before_the_limit(lambda: ann.start("SendChat", code=code, text="hi"))
    assert said >= 20 and bob.SendChat(code=code, text="hush").seq == 2 + said + 1


def test_an_address_that_guesses_codes_reaches_only_its_own_games(ann, bob):
    own, other = lobby(ann), lobby(bob, private=True)
    assert allowed_before_the_limit(lambda: ann.start("GetView", code="AAAAAA")) >= 30
    assert ann.view(own).seq == bob.view(other).seq == 1
    for attempt in (ann.view, ann.history):
        assert refused(after_each_guess, ann, attempt, other) == "RATE_LIMITED"


def after_each_guess(guest, attempt, code):
    """A guess comes back every few seconds, so one attempt may slip through, but not five."""
    for _ in range(5):
        guest.start("GetView", code="AAAAAA").exception()
        attempt(code)


def test_a_player_follows_at_most_thirty_two_games(ann, bob):
    code = lobby(ann)
    with ExitStack() as streams:
        for _ in range(32):
            streams.enter_context(bob.follow(code))
        assert refused(bob.follow, code, how="Play") == "LIMIT_REACHED"
        assert ann.history(code)


def test_a_player_has_sixty_replays_at_once(ann, bob):
    code = Party.start(ann, bob).code
    ann.EndGame(code=code)
    assert allowed_before_the_limit(lambda: ann.start("GetReplay", code=code), at_once=10) >= 60


def test_a_player_is_in_at_most_fifty_unfinished_games(ann, bob):
    codes = [ann.CreateGame(request_id=str(number)).code for number in range(50)]
    theirs = lobby(bob)
    assert refused(ann.CreateGame) == refused(ann.QuickMatch) == "LIMIT_REACHED"
    assert refused(ann.JoinGame, code=theirs) == "LIMIT_REACHED"
    assert ann.CreateGame(request_id="0").code == codes[0]
    ann.JoinGame(code=codes[0])
    ann.LeaveGame(code=codes[0])
    ann.JoinGame(code=theirs)
    assert allowed_before_the_limit(lambda: ann.start("CreateGame")) < 60
    assert len(ann.codes(api.LISTING_MINE)) == 50


# It changes the server's files for good, so it runs once, and last.
@pytest.mark.parametrize("channel", ["grpc"], indirect=True)
def test_a_game_keeps_its_edition_when_the_file_is_edited_or_removed(
    server, editions_dir, ann, bob
):
    before = {name: Party.start(ann, bob, edition=name) for name in ("lighthouse", "beacon")}
    server.stop()
    edited = editions_dir / "lighthouse.toml"
    edited.write_text(edited.read_text().replace("oar = ", "anchor = "))
    (editions_dir / "beacon.toml").unlink()
    server.start()

    with grpc.insecure_channel(server.address) as channel:
        ann, bob = (Guest(channel, guest.token) for guest in (ann, bob))
        assert refused(ann.CreateGame, settings={"edition": "beacon"}) == "NO_SUCH_EDITION"
        assert "anchor" in Party.start(ann, bob, edition="lighthouse").book.weapons
        for old in before.values():
            party = Party(old.code, ann, bob)
            assert party.book.edition == old.book.edition and "oar" in party.book.weapons
            assert party.play_out(first=3).winner
            assert ann.GetEdition(code=ann.Rematch(code=old.code).code).edition == old.book.edition
