import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from clueless_client.connection.choosing import with_saved_game
from clueless_client.connection.options import PRIVATE, ConnectOptions
from clueless_client.connection.profile import Guest, KnownGame, Profile
from clueless_client.problem import Problem

pytestmark = pytest.mark.usefixtures("home")


def keep(name, server="a:1"):
    with Profile().edit() as saved:
        saved.keep_guest(server, Guest(name=name, player_id="p", token=f"token-{name}"))


def test_only_its_owner_can_read_a_profile():
    keep("Ann")
    assert Profile().path.stat().st_mode & 0o777 == 0o600


def test_guests_are_kept_apart_by_server_name_and_profile():
    keep("Ann")
    saved = Profile().read()
    assert [guest.token for guest in saved.guests("a:1", " ann")] == ["token-Ann"]
    assert saved.guests("a:1", "Bob") == saved.guests("a:2", "Ann") == []
    assert Profile("work").read().guests("a:1", "Ann") == []


def test_writers_at_the_same_time_lose_nothing():
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(keep, map(str, range(16))))
    assert len(Profile().read().servers["a:1"].guests) == 16


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"", "damaged"),
        (b'{"format": 1, "serv', "damaged"),
        (b"\xff\xfe", "damaged"),
        (b"[]", "damaged"),
        (b'{"format": 1, "servers": {"a:1": {"guests": [{"token": 5}]}}}', "damaged"),
        (b'{"format": 2, "servers": 7}', "newer"),
    ],
)
def test_a_profile_that_cannot_be_read_is_reported_and_left_alone(content, complaint):
    path = Profile().path
    path.parent.mkdir(parents=True)
    path.write_bytes(content)
    with pytest.raises(Problem, match=complaint) as error:
        keep("Ann")
    assert str(path) in str(error.value)
    assert path.read_bytes() == content


def test_fields_from_a_later_version_survive():
    path = Profile().path
    path.parent.mkdir(parents=True)
    path.write_text('{"format": 1, "theme": "dusk"}')
    keep("Ann")
    assert json.loads(path.read_text())["theme"] == "dusk"


@pytest.mark.parametrize("name", ["", "../up", "a/b", ".hidden"])
def test_a_profile_cannot_be_named_outside_its_folder(name):
    with pytest.raises(Problem):
        Profile(name)


def test_a_game_is_found_again_on_its_own_server_under_its_own_name():
    with Profile().edit() as saved:
        saved.name = "Ann"
        saved.keep_game(KnownGame(code="AAAAAA", server="private:/x", name="Ann"))
        saved.keep_game(KnownGame(code="BBBBBB", server="b:1", name="Bob"))
        saved.keep_game(KnownGame(code="CCCCCC", server="c:1", name="Ann", over=True))
    assert with_saved_game(ConnectOptions()) == ConnectOptions(PRIVATE, "Ann")
    assert with_saved_game(ConnectOptions(name="Bob")) == ConnectOptions("b:1", "Bob")
    assert with_saved_game(ConnectOptions(), "bbb-bbb") == ConnectOptions("b:1", "Bob")
    assert with_saved_game(ConnectOptions(), "CCCCCC") == ConnectOptions("c:1", "Ann")
    assert with_saved_game(ConnectOptions("d:1"), "CCCCCC") == ConnectOptions("d:1")
