"""Whatever a host writes is either refused with a cause, or can be played, drawn and explained."""

import random
import re
from pathlib import Path
from typing import get_args

import pytest

from clueless import drawing, editions, rules
from clueless.editions import EditionError
from clueless.editions.schema import EffectName
from clueless.editions.summary import summary
from support.games import EXAMPLES, Game, random_game

FILES = [*sorted(Path(editions.__file__).parent.glob("*.toml")), EXAMPLES / "lighthouse.toml"]
# The largest board takes several times as long to load.
TRIES = {"classic": 15}


def loads_and_plays(text, path, rng):
    path.write_text(text, encoding="utf-8")
    try:
        edition = editions.load(path)
    except EditionError as error:
        assert error.cause
        return False
    book = rules.Rulebook(edition)
    assert summary(edition)
    for seats in (2, rng.randint(2, book.max_seats)):
        game = random_game(book, seats, rng.random(), limit=100)
        for state, _ in game.steps[:-1]:
            assert {field.name for field, _ in state.legal.ListFields()} - {"accuse"}
    scale = rng.choice([1, 2])
    rows = drawing.draw(edition, game.steps[-1].state.position.tokens, scale=scale)
    assert {(len(row), len(rows)) for row in rows} == {drawing.size(edition, scale)}
    assert len(drawing.overview(edition, edition.board.starts, 48)) == drawing.overview_rows(
        edition
    )
    return True


def with_other_mechanisms(text, rng):
    """The same cards on nearly the same board, with rules, powers and deck chosen at random."""
    text = re.sub(r"\[rules\].*?\n\n", "", text, flags=re.DOTALL)
    text = re.split(r"\[powers\.|\[\[deck", text)[0]
    head, grid, _ = text.split('"""')
    marks = list(grid)
    squares = [index for index, mark in enumerate(marks) if mark == "."]
    marks[rng.choice(squares)] = "*"
    marks[rng.choice(squares)] = "." if "@" in grid else "@"
    choices = {
        "movement": ['"step"', '"dice"'],
        "dealing": ['"all"', '"equal"'],
        "turn_order": ['"suspects"', '"roll"'],
        "accusing": ['"anywhere"', '"room"', '"centre"'],
        "blocking": ["true", "false"],
        "must_move": ["true", "false"],
        "last_seat_wins": ["true", "false"],
        "must_suggest": ["true", "false"],
        "weapon_tokens": ["true", "false", '"rooms"'],
        "face_down_with_two_seats": [0, 0, 1, 4],
    }
    chosen = {key: rng.choice(values) for key, values in choices.items()}
    if "dice" in chosen["movement"]:
        chosen |= {"dice": rng.choice([1, 2]), "retracing": rng.choice(["true", "false"])}
    lines = [f'{head}"""{"".join(marks)}"""', "[rules]", *(f"{k} = {v}" for k, v in chosen.items())]
    may_roll_again = chosen.get("retracing") == "true"
    effects = [e for e in get_args(EffectName) if e != "roll-again" or may_roll_again]
    suspects = re.findall(r"^(\w+) =", head.split("[suspects]")[1].split("\n\n")[0], re.MULTILINE)
    rooms = re.findall(r"^(\w+) = .*letter", head, re.MULTILINE)
    tables = [f'[powers.{suspect}]\nname = "Knack"' for suspect in suspects] + ["[[deck]]"] * 3
    for table in tables:
        effect = rng.choice([e for e in effects if e != "stay-and-ask" or "powers" in table])
        room = rng.choice(["", rng.choice(rooms)]) if effect == "go-to-room" else ""
        lines.append(f'{table}\ntext = "Do it."\neffect = "{effect}"\nroom = "{room}"')
    return "\n".join(lines)


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_any_mixture_of_mechanisms_that_loads_can_be_played(file, tmp_path):
    rng, text = random.Random(file.name), file.read_text(encoding="utf-8")
    path = tmp_path / "mixed.toml"
    tries = TRIES.get(file.stem, 60)
    loaded = (loads_and_plays(with_other_mechanisms(text, rng), path, rng) for _ in range(tries))
    assert sum(loaded) > tries / 4


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_a_file_with_slips_of_the_pen_is_refused_or_can_be_played(file, tmp_path):
    rng, text = random.Random(file.name), file.read_text(encoding="utf-8")
    grid = text.index('"""')
    outcomes = set()
    for _ in range(2 * TRIES.get(file.stem, 60)):
        marks = list(text)
        for _ in range(rng.randint(1, 2)):
            if rng.random() < 0.5:
                marks[rng.randrange(len(marks))] = rng.choice(["", *'"[]{}=,.\n\\0é語'])
            else:
                cells = range(grid + 4, text.index('"""', grid + 3), 2)
                marks[rng.choice(cells)] = rng.choice("..##*@%^v<>170")
        outcomes.add(loads_and_plays("".join(marks), tmp_path / "slip.toml", rng))
    assert outcomes == {True, False}


def test_the_manuals_example_is_the_example_file():
    manual = (EXAMPLES.parents[1] / "docs" / "editions.md").read_text(encoding="utf-8")
    assert (EXAMPLES / "lighthouse.toml").read_text(encoding="utf-8") in manual


def test_the_manuals_example_is_played_to_a_win():
    game = Game("lighthouse", "keeper cook").lay("pilot oar galley")
    game.do("move", "lamp-galley").do("end_turn")
    game.do("use_power").do("pick_seat", "keeper")
    assert game.told("seen", "cook")[0].card in game.hand("keeper")
    game.do("end_turn").do("move", "galley").do("suggest", "pilot oar galley")
    assert game.told("unanswered")
    assert game.do("accuse", "pilot oar galley").position.ending.winner == "keeper"
