"""Notes of a real table: the recorded games, and JSON notes written again as plain text."""

import json
from pathlib import Path

import pytest

from clueless.companion.reading import read_notes
from clueless.companion.solution import Solution
from clueless.editions import builtin

CASES = Path(__file__).parents[3] / "shared" / "cases"

HEAD = """\
players: Ann, Bo, Cy, Di
me: Ann
hand: plum, rope, hall, study, kitchen
"""
EXAMPLE = f"""{HEAD}\
Ann: white knife lounge, Cy showed knife
Bo: peacock, lead pipe, hall - Di showed
Cy: green wrench library, nobody
"""


def recorded_games():
    if not CASES.is_dir():
        pytest.skip("the recorded games in ../shared/cases are not here")
    files = sorted(CASES.glob("*.json"))
    found = [each for file in files for each in json.loads(file.read_bytes())["scenarios"]]
    assert found
    return found


def read(notes, edition="clue-less"):
    return read_notes(notes if isinstance(notes, str) else json.dumps(notes), builtin()[edition])


def counts(notes, edition="clue-less"):
    odds = Solution(read(notes, edition)).odds
    assert odds.exact
    return odds.deals, odds.holdings


def as_text(notes):
    """The text names nobody who passed, unless its reader could not tell."""
    players = notes["players"]
    headings = {"players": players, "sizes": notes.get("hand_sizes"), "hand": notes.get("hand")}
    headings |= {"me": notes.get("viewer") and [notes["viewer"]], "face up": notes.get("face_up")}
    lines = [f"{key}: {', '.join(map(str, value))}" for key, value in headings.items() if value]
    for event in notes["events"]:
        if event["type"] == "fact":
            lines += [f"{event['holder']} {'has' if event['has'] else 'lacks'} {event['card']}"]
            continue
        asker, cards, refuter = event["by"], " ".join(event["cards"]), event.get("refuter")
        at = players.index(asker)
        others = players[at + 1 :] + players[:at]
        between = others[: others.index(refuter)] if refuter else others
        if event["passed"] == between:
            answer = f"{refuter} showed {event.get('shown') or ''}" if refuter else "nobody"
            lines.append(f"{asker}: {cards}, {answer}")
        else:
            assert refuter is None or set(event["passed"]) > set(between), event
            shown = [f"{refuter} showed {event.get('shown') or ''}"] if refuter else []
            passes = [f"{player} passed" for player in event["passed"]]
            lines += [f"{asker}: {cards}, {', '.join(passes + shown)}"] if passes else []
    return "\n".join(lines)
