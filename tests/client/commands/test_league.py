import csv
import json
import re
import signal

import pytest

from support.devices import eventually


@pytest.fixture
def club(device):
    """Ann organises a league, of which three guests are members."""
    ann = device().as_account("Ann")
    shown = ann("league", "create", "Tuesday Club", "--rule", "last-seat-wins").stdout
    link = re.search(r"Members join at (\S+)", shown)[1]
    members = [device().as_guest(name) for name in ("Bea", "Cy", "=Di")]
    for member in members:
        assert "You are a member of Tuesday Club." in member("league", "join", link).stdout
    return ann, *members


def seat(organiser):
    return organiser.json("league", "seat")["season"]["rounds"][-1]["tables"][0]["code"]


def test_a_member_is_taken_to_each_round_and_the_standings_follow(club, tmp_path):
    ann, bea, cy, di = club
    playing, watching = bea.start("league", "play"), ann.start("league", "show", "--watch")
    playing.expect(f"Waiting for {ann.name} to seat a round")
    watching.expect("you can now")
    assert "needs 3 players" in ann.fails("league", "seat")
    cy("league", "check-in")
    ann("league", "present", "=di")

    first = seat(ann)
    playing.expect(f"^Game {first}: .*a league's game")
    playing.expect(r"^Waiting for (Cy and =Di|=Di and Cy)\. The game starts when they come, or")
    assert cy.json("league", "play")["code"] == first
    playing.expect(r"^Waiting for =Di\.")
    ann("league", "start")
    playing.expect("The cards are dealt")
    cy.call("resign", first)
    playing.expect("You win|wins!")
    playing.expect(r"^ +1  Bea \(you\) +3 +1 +1 ")
    watching.expect(r"^ +1  Bea +3 +1 +1 ")
    watching.process.send_signal(signal.SIGINT)
    assert watching.process.wait() == 128 + signal.SIGINT

    di("league", "check-in")
    second = seat(ann)
    playing.expect(f"^Game {second}: ")
    assert f"Your game is {second}" in di("league", "show").stdout
    ann("league", "void", second.lower())
    playing.expect(f"{second}  void")
    playing.type("quit")
    assert "You are checked out of Tuesday Club." in playing.finish()

    page = di("league", "show").stdout
    assert re.search(rf"{first}  finished .*=Di \(absent\)", page)
    assert "Checked in, 2 of 4: Cy and =Di." in page
    replay = di.json("league", "replay", first)
    assert {each["name"] for each in replay["table"]["members"]} == {"Bea", "Cy"}
    assert "The cards are dealt" in di("league", "replay", first).stdout

    ann("league", "season", "--title", "Spring")
    assert "Tuesday Club: Spring" in di("league", "show").stdout
    ann("league", "export", "--season", 1, "-o", tmp_path / "standings.csv")
    with (tmp_path / "standings.csv").open(newline="") as file:
        rows = {row["name"]: (row["points"], row["missed"]) for row in csv.DictReader(file)}
    assert rows == {"Bea": ("3", "0"), "Cy": ("0", "0"), "'=Di": ("0", "1")}
    printed = di("league", "export", "--season", 1).stdout_bytes
    assert printed == (tmp_path / "standings.csv").read_bytes()


def test_an_organiser_who_plays_seats_the_round_while_waiting(club):
    ann, bea, cy, _ = club
    for member in (bea, cy):
        member("league", "check-in")
    playing = ann.start("league", "play")
    playing.expect(r"Type .*seat \(seat a round\)")
    code = playing.ask("seat", r"^Game (\w+): ")[1]
    for member in (bea, cy):
        member.call("join_game", code)
    playing.expect("The cards are dealt")
    assert "You are still checked in" in playing.finish()
    assert eventually(lambda: ann.json("league", "show")["my_game"]) == code


def test_settings_change_only_where_a_flag_is_given(club):
    ann, bea, *_ = club
    before = ann.json("league", "settings")["settings"]
    after = ann.json("league", "settings", "--wait", "1m", "--title", "Club / Wednesdays")
    assert after["settings"] == before | {"wait_seconds": 60}
    ann("league", "settings", "--rule", "none", "--table-size", 5, "--clock", "90s", "--public")
    assert bea("league", "settings", "club / wed").stdout == (
        "Club / Wednesdays: clue-less; tables of 5; 90 seconds a turn; a table waits 1 minute; "
        "notepad help: record; public.\n"
    )
    assert "Only the league's organiser" in bea.fails("league", "settings", "--private")
    assert "every member has an account" in ann.fails("league", "settings", "--rated")
    assert "needs a clock" in ann.fails("league", "settings", "--clock", "none")
    assert "not a time to wait" in ann.fails("league", "settings", "--wait", "none")


def test_members_come_and_go_and_the_league_changes_hands(club, device):
    ann, bea, cy, _ = club
    old = ann.json("league", "invite")
    new = ann.json("league", "invite", "--new")
    eve = device().as_account("Eve")
    assert "no such league" in eve.fails("league", "show", old["id"])
    assert "may have been replaced" in eve.fails("league", "join", old["link"])
    eve("league", "join", new["id"], "--invitation", new["invitation"])
    assert "Only the organiser" in eve.fails("league", "invite")

    assert 'is called "Be"' in ann.fails("league", "remove", "Be")
    assert "Bea is no longer a member" in ann("league", "remove", "bea").stdout
    cy("league", "leave")
    for gone in (bea, cy):
        assert gone.json("league", "list") == {"leagues": []}
        assert "You are in no league" in gone.fails("league", "show")

    ann("league", "hand-over", eve.name)
    assert re.search(r"Tuesday Club +3  the organiser", eve("league", "list").stdout)
    assert "Only the league's organiser" in ann.fails("league", "delete")
    assert "--yes" in eve.fails("league", "delete")
    eve("league", "delete", "--yes")
    assert ann.json("league", "list") == {"leagues": []}


def test_one_of_several_leagues_is_named_by_its_name_id_or_link(device, server):
    ann = device().as_account("Ann")
    ids = [ann.json("league", "create", name)["id"] for name in ("Club", "Club B")]
    assert f"Club ({ids[0]}) or Club B ({ids[1]})" in ann.fails("league", "show")
    names = ("club", "club b", ids[1], f"{server.web_url}/l/{ids[0]}")
    found = [json.loads(ann("league", "show", each, "--json").stdout)["id"] for each in names]
    assert found == [ids[0], ids[1], ids[1], ids[0]]
    assert "Yours: Club and Club B." in ann.fails("league", "show", "chess")
    assert "names no league" in ann.fails("league", "join", f"{server.web_url}/g/CCCCCC")
