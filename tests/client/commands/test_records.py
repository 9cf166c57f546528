"""The leaderboard, profiles, histories and stats; and muting, blocking and reporting."""

import re

from clueless.v1.table_pb2 import Settings
from support.devices import beat, eventually


def test_rated_games_reach_the_leaderboard_the_profile_and_the_history(device):
    ann, bob = device().as_account("Ann"), device().as_account("Bob")
    codes = [beat(ann, bob, rated=True, edition="classic") for _ in range(2)]
    eventually(lambda: [each["games"] for each in ann.json("profile")["ratings"]] == [2])
    eventually(lambda: all("rating_change" in each for each in ann.json("history")["results"]))
    [rating] = ann.json("profile")["ratings"]

    board = ann("leaderboard", "--edition", "classic", "--page-size", 100).stdout
    assert re.search(rf"{rating['rank']}  {ann.name} \(you\) +{rating['value']}\? +2 +2\n", board)
    assert "? marks a provisional rating" in board
    page = ("leaderboard", "--edition", "classic", "--page-size", 1, "--page")
    assert bob.json(*page, rating["rank"])["leaders"][0]["person"]["id"] == ann.id
    assert "There is no page 999" in bob.fails(*page, 999)

    profile = bob("profile", ann.name).stdout
    assert "With people:  2 games, 2 wins (100%)" in profile
    assert re.search(rf"{rating['value']} \| +\*\n", profile)
    assert re.search(rf"{bob.name} +2 +2 +0\n", profile)

    history = bob("history", ann.name).stdout
    assert re.findall(rf"(\w+) +classic +rated +won +\+\d+ +{bob.name}", history) == codes[::-1]
    latest = bob.json("history", "--limit", 1)
    assert [each["code"] for each in latest["results"]] == codes[1:]
    assert latest["next_page_token"]


def test_stats_counts_games_with_bots_apart(device):
    ann, bob = device().as_guest("Ann"), device().as_guest("Bob")
    beat(ann, bob)
    code = ann.call("create_game", Settings(house_rules={"last_seat_wins": True}))
    ann.call("add_bot", code)
    ann.call("start_game", code)
    ann.call("resign", code)
    eventually(lambda: ann.json("stats")["games"] == 2)
    stats = ann.json("stats")
    assert (stats["name"], stats["wins"], stats["servers"][0]["games"]) == ("Ann", 1, 2)
    assert stats["with_people"] == {"games": 1, "wins": 1}
    assert stats["with_bots"] == {"games": 1, "wins": 0}
    assert "With bots:    1 game, 0 wins" in ann("stats").stdout


def test_a_guest_whom_one_has_met_is_muted_blocked_and_reported_by_name(device):
    ann, pest = device().as_guest("Ann"), device().as_guest("A pest")
    assert 'is called "a pest"' in ann.fails("mute", "a pest")
    code = ann.call("create_game")
    pest.call("join_game", code)
    pest.call("send_chat", code, "You are all fools")
    reported = ann.json("report", "a pest", "Insults", "--game", code)
    assert (reported["person"]["id"], reported["messages"]) == (pest.id, 1)

    assert "A pest is muted" in ann("mute", "a pest").stdout
    assert "muted, not blocked" in ann.fails("unblock", "a pest")
    assert "no longer muted" in ann("unmute", "a pest").stdout
    assert ann.json("block", pest.id)["person"]["id"] == pest.id
    pest.call("leave_game", code)
    assert "Unblock them first" in ann.fails("unmute", "a pest")
    assert "Blocked: A pest." in ann("account").stdout
    ann("unblock", "a pest")
    account = ann.json("account")
    assert account["muted"] == account["blocked"] == []


def test_a_rated_table_says_so_and_is_for_accounts(device):
    for command in ("host", "quick"):
        assert "for accounts" in device().as_guest("Bob").fails(command, "--rated")
    ann = device().as_account("Ann")
    shown = ann.run("host", "--rated", typed="bot\n").stdout
    assert "Clue-Less; rated;" in shown
    assert "Nobody can add a bot in a rated game." in shown
    assert "also add bots" not in shown
    assert [each["rated"] for each in ann.json("games", "--mine")] == [True]
