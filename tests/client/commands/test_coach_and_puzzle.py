import json

from typer.testing import CliRunner

from clueless.coach import coach, puzzle
from clueless.rules.rulebook import cards_of
from clueless_client.commands.cli import app
from support.bot_games import EASY, games, replay_of
from support.games import rulebook


def run(*arguments, typed=""):
    result = CliRunner().invoke(app, arguments, input=typed)
    return result.exit_code, " ".join(result.output.split())


def test_a_puzzle_keeps_its_answer_until_it_is_named_or_asked_for():
    made = puzzle("hard-1")
    _, shown = run("puzzle", "hard-1", typed="plum\nrevolver scarlet study")
    assert all(clue in shown for clue in made.clues)
    assert "Name one suspect" in shown and "rule that out" in shown and "It was" not in shown
    _, solved = run("puzzle", "hard-1", typed=" ".join(reversed(cards_of(made.answer))))
    assert "Right!" in solved
    for shown in (solved, run("puzzle", "hard-1", "--answer")[1]):
        assert all(step.text in shown for step in made.steps)


def test_a_puzzle_is_chosen_by_day_or_grade():
    assert json.loads(run("puzzle", "--json")[1])["id"].startswith("20")
    assert json.loads(run("puzzle", "Easy", "--json")[1])["grade"] == "GRADE_EASY"
    status, message = run("puzzle", "tricky")
    assert status == 1 and "There is no puzzle" in message


def test_the_coach_speaks_to_the_only_person_or_to_the_seat_named(monkeypatch):
    book = rulebook("clue-less")
    (steps,) = games(book, [EASY] * 3, 1)
    replay = replay_of(book, steps)
    first, second, _ = (hand.seat for hand in replay.deal.hands)

    async def find_replay(*_):
        return replay

    monkeypatch.setattr("clueless_client.commands.coach.find_replay", find_replay)
    replay.table.members.add(name="[red]Zo\x1b", character=second)
    _, shown = run("coach")
    assert "([red]Zo" in shown and "\x1b" not in shown
    said = [remark for turn in coach(replay, second).turns for remark in turn.remarks]
    assert said and all(each.text in shown for remark in said for each in (remark, *remark.steps))

    replay.table.members.add(name="Yan", character=first)
    assert "Say whom to coach" in run("coach")[1]
    assert json.loads(run("coach", "--seat", "yan", "--json")[1])["seat"] == first
