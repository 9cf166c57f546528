import codecs
import json
from itertools import product

import pytest
from typer.testing import CliRunner

from clueless_client.commands.cli import app
from support.table_notes import EXAMPLE, counts, recorded_games

NOTES = {
    "players": ["Ann", "Zoë", "[b]Cy"],
    "hand_sizes": [6, 6, 6],
    "viewer": "Ann",
    "hand": ["plum", "green", "rope", "hall", "study", "kitchen"],
    "events": [
        {
            "type": "suggest",
            "by": "Ann",
            "cards": ["white", "pipe", "lounge"],
            "passed": ["Zoë"],
            "refuter": "[b]Cy",
            "shown": "pipe",
        }
    ],
}


def solve(notes, *options):
    data = notes if isinstance(notes, bytes) else json.dumps(notes)
    return CliRunner().invoke(app, ["solve", "-", *options], input=data)


def solved(notes, *options):
    result = solve(notes, "--json", *options)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def refusal(notes, *options):
    result = solve(notes, *options)
    assert (result.exit_code, result.stdout) == (1, "")
    return result.stderr


def followed_by(*events):
    return NOTES | {"events": [*NOTES["events"], *events]}


def fact(holder, card, has=True):
    return {"type": "fact", "holder": holder, "card": card, "has": has}


def suggest(**changes):
    return NOTES["events"][0] | changes


@pytest.fixture
def scenarios():
    return recorded_games()


def after(scenario, events):
    return solved(scenario["notes"] | {"events": scenario["notes"]["events"][:events]})


def test_every_recorded_count_holds(scenarios):
    for scenario in scenarios:
        for counted in scenario["counted"]:
            answer = after(scenario, counted["after"])
            assert answer["exact"]
            assert answer["deals"] == counted["deals"]
            assert answer["envelope_deals"] == counted["envelope_deals"]


def test_every_published_conclusion_holds(scenarios):
    marks = {"holds": "yes", "lacks": "no", "unknown": "unknown"}
    for scenario in scenarios:
        for published in scenario["published"]:
            assert set(published) <= {
                *marks,
                "after",
                "use_hand_sizes",
                "envelopes",
                "probability_above",
            }
            answer = after(scenario, published["after"])
            for key, mark in marks.items():
                for holder, cards in published.get(key, {}).items():
                    assert {answer["cards"][card][holder]["mark"] for card in cards} == {mark}
            for holder, card, floor in published.get("probability_above", []):
                assert answer["cards"][card][holder]["probability"] > floor
            if envelopes := published.get("envelopes"):
                assert set(answer["envelope_deals"]) == {
                    card for each in envelopes for card in each
                }


def test_the_count_of_a_simple_case():
    # Of 4 suspects, 4 weapons and 6 rooms, the envelope takes one each. Zoë's six come from the
    # other eleven, less White and the Lounge wherever those are not in the envelope.
    hands_from = {9: 84, 10: 210, 11: 462}
    expected = sum(
        4 * hands_from[9 + (suspect == 0) + (room == 0)]
        for suspect, room in product(range(4), range(6))
    )
    assert solved(NOTES)["deals"] == expected


def test_names_are_as_forgiving_as_in_play():
    loose = NOTES | {
        "viewer": " ann ",
        "hand": ["Prof. Plum", "MR GREEN", " rope ", "Hall", "stu", "the kitchen"],
        "events": [
            suggest(
                type=" Suggest",
                note="she smiled",
                cards=["Lounge", "Mrs. White", "lead pipe"],
                passed=["zoe"],
                shown="Lead",
            )
        ],
    }
    assert solved(loose) == solved(NOTES)


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "utf-16-le"),
        (b"", "cp1252"),
    ],
)
def test_files_are_read_as_people_save_them(tmp_path, mark, encoding):
    text = json.dumps(NOTES, indent=2, ensure_ascii=False).replace("\n", " \r\n")
    (tmp_path / "notes.json").write_bytes(mark + text.encode(encoding))
    result = CliRunner().invoke(app, ["solve", str(tmp_path / "notes.json"), "--json"])
    assert json.loads(result.stdout) == solved(NOTES)


def test_the_page_shows_names_as_text_and_explains_the_envelope():
    unanswered = suggest(cards=["white", "rope", "hall"], passed=["Zoë", "[b]Cy"], refuter=None)
    page = solve(followed_by(unanswered | {"shown": None}), "--why", "pipe").stdout
    assert "[b]Cy" in page.split("Scarlet")[0]
    assert "In the envelope so far: Mrs. White." in page
    assert "Mrs. White can be nowhere else, so it is in the envelope." in page
    assert "You saw Lead Pipe in [b]Cy's hand in event 1." in page


def test_a_contradiction_names_the_first_event_that_cannot_be_true():
    notes = followed_by(fact("Zoë", "knife"), fact("Zoë", "lounge"), fact("Zoë", "plum"))
    assert refusal(notes).startswith("Event 3 (Zoë has Lounge) cannot be true")


def test_a_contradiction_that_only_counting_finds_is_placed_too():
    asked = [["white", "knife", "lounge"], ["peacock", "wrench", "library"]]
    asked.append(["mustard", "revolver", "dining"])
    notes = NOTES | {
        "hand_sizes": [6, 10, 2],
        "events": [suggest(by="Zoë", cards=cards, passed=[], shown=None) for cards in asked]
        + [fact("Zoë", "plum")],
    }
    assert refusal(notes, "--json").startswith("Event 3 ")


def test_a_wrong_accusation_rules_out_its_envelope():
    accusation = {"type": "accuse", "by": "Zoë", "cards": ["white", "knife", "lounge"]}
    notes = followed_by(fact("envelope", "white"), fact("Envelope", "knife"), accusation)
    assert "lounge" not in solved(notes)["envelope_deals"]


def test_face_up_and_face_down_cards_of_another_edition():
    hand = ["leonard", "penny", "roof", "stairwell"]
    four = {"players": list("ABCD"), "hand_sizes": [4] * 4, "viewer": "A", "hand": hand}
    assert '"face_up"' in refusal(four, "--edition", "big-bang")
    answer = solved(four | {"face_up": ["amy", "raj"]}, "--edition", "Big Bang")
    assert answer["deals"] == 2 * 6 * 7 * 495 * 70
    two = {"players": ["A", "B"], "hand_sizes": [7, 7], "events": [fact("face-down", "amy")]}
    assert "amy" not in solved(two, "--edition", "big-bang")["envelope_deals"]


@pytest.mark.parametrize(
    ("notes", "message"),
    [
        (b" ", "empty"),
        (b'{"players":\n [,]}', "line 2"),
        (b"[]", "one JSON object"),
        (b"[" * 100_000, "nested"),
        (b'{"hand": [], "hand": []}', '"hand" twice'),
        ({"hand_sizes": [9, 9]}, '"players" is missing'),
        (NOTES | {"players": ["A", "A", "B"]}, '"A" is listed twice'),
        (NOTES | {"players": ["A", "Envelope", "B"]}, "Nobody can be called"),
        (NOTES | {"hand_sizes": [9, 9]}, "2 for 3 players"),
        (NOTES | {"hand_sizes": [6, 6, 7]}, "add up to 19, but 18"),
        (NOTES | {"viewer": None}, '"viewer"'),
        (NOTES | {"hand": ["plum"]}, "1 card, but Ann holds 6"),
        (NOTES | {"hand": ["plum", "Plum"]}, "Professor Plum is listed twice"),
        (NOTES | {"hand": ["plum", "green", "white", "scarlet", "mustard", "peacock"]}, "The deal"),
        (followed_by({"type": "guess"}), 'Event 2: "type" must be'),
        (followed_by(suggest(refutor="Zoë")), 'Event 2: "refutor" is not a known key'),
        (followed_by(suggest(by="Dee")), 'Event 2: No player matches "Dee"'),
        (followed_by(suggest(cards=["mrs", "pipe", "hall"])), "Mrs. White or Mrs. Peacock"),
        (followed_by(suggest(cards=["plum", "green", "hall"])), "one suspect, one weapon"),
        (followed_by(suggest(cards=["plum"])), "three cards"),
        (followed_by(suggest(shown="knife")), "Event 2: Knife was shown, but was not asked about"),
        (followed_by(suggest(refuter=None)), 'no "refuter"'),
        (followed_by(suggest(passed=["Ann"])), "neither pass nor refute"),
        (followed_by(fact("Zoë", "knife", "perhaps")), 'Event 2: "has" is wrong'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_malformed_notes_are_refused_with_the_place_and_the_cause(notes, message):
    assert message in refusal(notes)


def test_a_missing_file_or_edition_is_named(tmp_path):
    result = CliRunner().invoke(app, ["solve", str(tmp_path / "gone.json")])
    assert result.exit_code == 1
    assert "gone.json: No such file" in result.stderr
    assert "big-bang" in refusal(NOTES, "--edition", "chess")


def test_a_text_file_is_read_and_warnings_stay_out_of_the_json():
    result = solve(EXAMPLE.replace("wrench", "wrnch").encode("utf-16"), "--json")
    answer = json.loads(result.stdout)
    assert answer["deals"] == counts(EXAMPLE)[0]
    assert result.stderr == f"Warning: {answer['warnings'][0]}\n"
    assert "What to ask next" in solve(EXAMPLE.encode()).stdout
