"""The release's clients play on the new server, and the new clients on the release's server."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from compat.installations import CHECKOUT, PROGRAMS

pytestmark = pytest.mark.slow


@pytest.fixture(params=["released client, new server", "new client, released server"])
def pair(request, release, released_server, new_server):
    """The installation whose clients play, and the server on which they play."""
    released_client = request.param.startswith("released")
    return (release, new_server) if released_client else (CHECKOUT, released_server)


@pytest.mark.parametrize("edition", ["clue-less", "big-bang"])
def test_the_command_plays_a_whole_game(pair, computers, edition):
    options = ("--edition", edition, "--players", 3, "--bots", "medium", "--bot-pause", 0)
    shown = computers(*pair).run("play", "--plain", *options, typed="1\n" * 3000).stdout
    assert re.search(r"wins?! The envelope held", shown)
    assert "The seal holds" in shown


def test_the_command_runs_a_table(pair, computers):
    """A released server may not say which table commands are allowed. They must work anyway."""
    computer = computers(*pair)
    ann = computer.start("host", "--plain", "--character", "scarlet", "--bot-pause", 60)
    code = ann.expect(r"clueless join (\w+)")[1]
    ann.ask("bot medium mustard", "joined as Colonel Mustard")
    ann.ask("bot medium plum", "joined as Professor Plum")
    ann.ask("bot easy green", "joined as Mr. Green")
    ann.ask("remove green", "The host removed")
    ann.ask("set private on", "; private")
    ann.ask("start", "Your turn")
    ann.ask("pause", "Type unpause")
    ann.ask("unpause", "Your turn")
    ann.ask("say hello", r"\[chat\] .*: hello")
    ann.type("auto", "resign", "yes", "skip")
    ann.expect("wins! The envelope held")
    assert ann.ask("rematch", r"^Game (\w+): ")[1] != code
    ann.finish()


def test_a_released_and_a_new_command_share_a_table(pair, release, computers):
    hosts, server = pair
    guests = release if hosts is CHECKOUT else CHECKOUT
    ann = computers(hosts, server).start("host", "--plain", "--name", "Ann", "--assist", "full")
    code = ann.expect(r"clueless join (\w+)")[1]
    bob = computers(guests, server).start("join", code, "--plain", "--name", "Bob")
    ann.expect("Bob joined")
    ann.type("start")
    with ThreadPoolExecutor() as pool:
        for person in (ann, bob):
            person.expect("The cards are dealt")
        for playing in [pool.submit(person.follow_hints) for person in (ann, bob)]:
            playing.result()
    assert sorted("You win!" in person.transcript for person in (ann, bob)) == [False, True]


def test_a_released_command_sits_at_a_table_with_newer_rules(release, new_server, computers):
    options = ("--plain", "--name", "Ann", "--no-spectators", "--character", "plum")
    ann = computers(CHECKOUT, new_server).start("host", *options)
    code = ann.expect(r"clueless join (\w+)")[1]
    options = ("--plain", "--name", "Bob", "--character", "scarlet")
    bob = computers(release, new_server).start("join", code, *options)
    ann.expect("Bob joined")
    ann.ask("start", "The cards are dealt")
    ann.ask("clock 5m", "You set the clock")
    ann.ask("host bob", "Bob became the host")
    bob.expect("You became the host")
    bob.ask("pause", "Type unpause")
    bob.finish()


def test_a_released_server_is_not_trusted_to_bar_spectators(released_server, computers):
    done = computers(CHECKOUT, released_server).run("host", "--plain", "--no-spectators", status=1)
    assert "too old to bar spectators" in done.stderr


def test_a_released_server_gives_the_nearest_help_that_it_has(released_server, computers):
    done = computers(CHECKOUT, released_server).run("host", "--plain", "--assist", "record")
    assert "notepad help: seen" in done.stdout


def test_a_released_server_is_not_trusted_with_house_rules(released_server, computers):
    options = ("--plain", "--rule", "equal-hands")
    done = computers(CHECKOUT, released_server).run("host", *options, status=1)
    assert "too old for house rules" in done.stderr


def test_a_released_server_has_stats_but_no_accounts_or_rated_games(released_server, computers):
    computer = computers(CHECKOUT, released_server)
    assert "0 games, 0 wins" in computer.run("stats").stdout
    assert "too old" in computer.run("account", status=1).stderr
    for command in ("host", "quick"):
        done = computer.run(command, "--plain", "--rated", status=1)
        assert "too old for rated games" in done.stderr


def test_a_released_command_plays_with_house_rules_and_the_new_notepad(
    release, new_server, computers
):
    options = ("--plain", "--name", "Ann", "--rule", "equal-hands,accuse-in-room,last-seat-wins")
    options += ("--assist", "record")
    ann = computers(CHECKOUT, new_server).start("host", *options)
    code = ann.expect(r"clueless join (\w+)")[1]
    bob = computers(release, new_server).start("join", code, "--plain", "--name", "Bob")
    ann.expect("Bob joined")
    ann.ask("start", "The cards are dealt")
    bob.ask("notepad", "crossed off")
    ann.type("resign", "yes")
    ann.expect(r"Everyone else is out\. .*\(Bob\) wins!")
    bob.expect("The seal holds")
    bob.finish()


def test_the_library_plays_every_edition(pair):
    installation, server = pair
    printed = installation.python(PROGRAMS / "use_the_library.py", server.address)
    assert {"clue-less", "big-bang"} <= set(re.findall(r"^(\S+) won by \w", printed, re.M))


def test_the_released_example_of_the_library_runs(pair, release):
    installation, server = pair
    example = release.example("library.md", "python")
    assert re.fullmatch(r"\S+ won\n", installation.python("-c", example, server.address))
