"""`clueless solve` with no file."""

import json

import pytest
from typer.testing import CliRunner

from clueless_client.commands.cli import app
from clueless_client.commands.solve.saved_notes import SavedNotes
from support.table_notes import EXAMPLE, counts

SET_UP = ("Ann, Bo, Cy, Di", "ann", "plum rope hall study kitchen")
TURNS = EXAMPLE.splitlines()[3:]


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_data_path", lambda _: tmp_path / "data")


def session(*lines, options=()):
    result = CliRunner().invoke(app, ["solve", *options], input="\n".join(lines))
    assert result.exit_code == 0, result.output
    return result.stdout


def deals(*options):
    return json.loads(session(options=("--json", *options)))["deals"]


def test_notes_are_taken_a_line_at_a_time_and_survive_a_restart():
    shown = session(*SET_UP, TURNS[0], "peacock pipe hall, di")
    assert "Bo names Mrs. Peacock, Lead Pipe and Hall. Cy passed. Di showed a card." in shown
    shown = session(TURNS[2], "why knife cy", "advice lounge", "pad")
    assert "You saw Knife in Cy's hand on line 5." in shown
    assert "\n  Lounge: " in shown and "Envelope" in shown
    assert deals() == deals("--edition", "big-bang") == counts(EXAMPLE)[0]


def test_whole_notes_can_be_pasted():
    session(EXAMPLE)
    assert deals() == counts(EXAMPLE)[0]


def test_a_mistake_in_the_set_up_is_asked_about_again():
    shown = session("Ann", SET_UP[0], "Eve", "Ann", "plum", SET_UP[2], *TURNS)
    assert "2 to 10 players" in shown and 'matches "Eve"' in shown and "lists 1 card" in shown
    assert deals() == counts(EXAMPLE)[0]


def test_a_line_that_cannot_be_read_changes_nothing():
    shown = session(EXAMPLE, "Di: green\x1b[2J", "fix 5 nonsense", "delete 2", "fix 99 x", "fix 5")
    assert shown.count("Nothing was changed.") == 3 and "from 1 to 7" in shown
    assert "\x1b" not in shown
    assert deals() == counts(EXAMPLE)[0]


def test_a_contradiction_is_kept_until_the_entry_at_fault_is_corrected():
    shown = session(EXAMPLE, "Di has green")
    assert "Line 8 (Di has Mr. Green) cannot be true" in shown and "clashes with line 7" in shown
    assert "cannot be true" in session("fix 7 Cy: green wrench library, Di showed")
    assert deals() == counts(EXAMPLE.replace("nobody", "Di showed") + "Di has green")[0]


def test_undo_takes_back_any_change_and_after_a_restart_the_last_entry():
    session(EXAMPLE, "delete 5", "fix 5 Bo has green", "new", "Xi Yu", "", *["undo"] * 3)
    assert deals() == counts(EXAMPLE)[0]
    shown = session(*["undo"] * 4)
    assert f"Took back: {TURNS[2]}" in shown and "nothing to undo" in shown
    assert len(SavedNotes().read()) == 4


def test_a_new_game_keeps_the_last_ones_notes_and_asks_for_face_up_cards():
    answers = ("A B C D", "amy", "amy raj", "A", "leonard penny roof stairwell")
    session(EXAMPLE)
    assert "leave 1 card over" in session("new", *answers, options=("--edition", "big-bang"))
    assert deals() == 2 * 6 * 7 * 495 * 70
    assert SavedNotes().last_game.read_text().endswith(EXAMPLE)


def test_notes_that_were_spoiled_in_an_editor_can_be_mended():
    session(EXAMPLE)
    saved = SavedNotes()
    saved.write([*saved.read(), "oops", "again"])
    assert "Line 8: No player" in session("delete 9", "delete 8")
    assert deals() == counts(EXAMPLE)[0]
