import codecs
import re
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest

from clueless import editions
from clueless.editions import EditionError
from clueless.v1.edition_pb2 import Edition
from support.games import EXAMPLES

EXAMPLE = (EXAMPLES / "lighthouse.toml").read_text(encoding="utf-8")
ACCENTED = EXAMPLE.replace('"Cook"', '"Cuisinière"').replace('"Galley"', '"Café"')


@pytest.fixture
def load(tmp_path):
    def load(content):
        path = tmp_path / "mine.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return editions.load(path)

    return load


def test_the_default_edition_comes_first():
    assert list(editions.builtin()) == [editions.DEFAULT, "big-bang", "classic"]


def test_a_compiled_edition_stands_without_its_file(load, tmp_path):
    edition = load(EXAMPLE)
    (tmp_path / "mine.toml").unlink()
    assert Edition.FromString(edition.SerializeToString()) == editions.load(
        EXAMPLES / "lighthouse.toml"
    )


def test_playing_and_drawing_do_not_import_the_loader():
    code = (
        "import sys, clueless.rules, clueless.drawing, clueless.editions.summary;"
        "sys.exit('pydantic' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_short_names_and_symbols_are_made_up_where_they_are_left_out(load):
    edition = load(EXAMPLE.replace('"Cook"', '"Kitchen Hand on Nights"'))
    assert [(card.short_name, card.symbol) for card in edition.cards[:4]] == [
        ("Keeper", "Ke"),
        ("Kitchen Hand", "Ki"),
        ("Pilot", "P"),
        ("Bucket", "b"),
    ]


def test_an_alias_may_not_be_a_name_of_another_card(load):
    def oar_also(alias):
        return load(EXAMPLE.replace('"Oar"', f'{{ name = "Oar", aliases = ["{alias}"] }}'))

    assert oar_also(" Paddle ").cards[4].aliases == ["Paddle"]
    with pytest.raises(EditionError, match=r'"wet blanket" already means weapons\.blanket'):
        oar_also("wet blanket")


def test_the_usual_full_names_get_the_labels_that_a_person_would_choose(load):
    usual = (Path(editions.__file__).parent / "clue-less.toml").read_text()
    cards = load(re.sub(r', (short_name|symbol) = "\w+"', "", usual)).cards
    assert [(card.short_name, card.symbol) for card in cards[:6]] == [
        *(("Scarlet", "S"), ("Mustard", "M"), ("White", "W")),
        *(("Green", "G"), ("Peacock", "Pe"), ("Plum", "Pl")),
    ]
    assert [card.short_name for card in cards[16:18]] == ["Billiard", "Dining Room"]


@pytest.mark.parametrize(
    ("names", "labels"),
    [
        (("Mr. White", "Mrs. White"), [("Mr. White", "Wh"), ("Mrs. White", "Wi")]),
        (("Mr. Galley", "Doctor"), [("Mr. Galley", "G"), ("Doctor", "D")]),
        (("The Man in the Iron Mask", "Wolfeschlegelstein"), [("Man", "M"), ("Wolfeschlege", "W")]),
    ],
)
def test_a_made_up_short_name_is_whole_words_and_no_other_cards(load, names, labels):
    text = EXAMPLE.replace('"Cook"', f'"{names[0]}"').replace('"Pilot"', f'"{names[1]}"')
    assert [(card.short_name, card.symbol) for card in load(text).cards[1:3]] == labels


@pytest.mark.parametrize(
    "saved",
    [
        pytest.param(codecs.BOM_UTF8 + ACCENTED.encode(), id="BOM"),
        pytest.param(ACCENTED.replace("\n", "\r\n"), id="CRLF"),
        pytest.param(ACCENTED.replace("\n", "\r"), id="CR"),
        pytest.param(ACCENTED.replace("\n", "\r\n").encode("utf-16"), id="UTF-16"),
        pytest.param(codecs.BOM_UTF16_BE + ACCENTED.encode("utf-16-be"), id="UTF-16 BE"),
        pytest.param(ACCENTED.encode("utf-16-le"), id="UTF-16 without a BOM"),
        pytest.param(unicodedata.normalize("NFD", ACCENTED), id="NFD"),
        pytest.param(ACCENTED.replace("è", r"e\u0300"), id="escaped accent"),
        pytest.param(ACCENTED.replace("\n", " \t \n"), id="trailing spaces"),
        pytest.param(ACCENTED.replace("\n", "\n\t"), id="indented"),
        pytest.param(ACCENTED.replace(" ", "\t"), id="tabs"),
        pytest.param(ACCENTED.replace(" ", "\u00a0"), id="no-break spaces"),
        pytest.param(ACCENTED.replace("\n", "\n\n"), id="blank lines"),
        pytest.param(ACCENTED.rstrip(), id="no last newline"),
        pytest.param(ACCENTED.replace('"Oar"', '" Oar  "'), id="padded name"),
    ],
)
def test_a_file_as_people_save_it_loads_like_a_clean_one(load, saved):
    edition = load(saved)
    assert edition == load(ACCENTED)
    assert edition.cards[1].name == "Cuisinière"


@pytest.mark.parametrize(
    ("content", "ending"),
    [
        (ACCENTED.encode("cp1252"), "line 10: this is not UTF-8 text; save the file as UTF-8"),
        (EXAMPLE + "#" * 70_000, "the file is over 64 KiB"),
        ("", "id: this key is missing"),
        ("a = " + "[" * 5000, "a value is too long or too deeply nested"),
        ('id = """open', "end of file: not valid TOML: Unterminated string; is a quote left open?"),
    ],
    ids=["Windows-1252", "oversized", "empty", "nested", "cut short"],
)
def test_a_file_that_cannot_be_read_is_refused(load, tmp_path, content, ending):
    with pytest.raises(EditionError) as error:
        load(content)
    assert str(error.value) == f"{tmp_path / 'mine.toml'}: {ending}"


def test_a_missing_file_or_a_folder_is_refused(tmp_path):
    with pytest.raises(EditionError, match=r"absent\.toml: cannot read this file: No such file"):
        editions.load(tmp_path / "absent.toml")
    with pytest.raises(EditionError, match="this is not a file"):
        editions.load(tmp_path)


def with_rules(line):
    return "[words]", f"[rules]\n{line}\n[words]"


# What is replaced, with what, and then the place and part of the cause that must be reported.
FAULTS = [
    ("title =", "titel =", "line 2 (titel)", 'unknown key; did you mean "title"?'),
    ("[weapons]", "[wepons]", "line 13 (wepons)", 'did you mean "weapons"?'),
    ("copies", "copys", "line 44 (deck #1.copys)", 'did you mean "copies"?'),
    ('letter = "G"', 'leter = "G"', "line 20 (rooms.galley.leter)", 'did you mean "letter"?'),
    ("weapon =", "zzz =", "line 6 (words.zzz)", "the choices are weapon, suggest"),
    (', letter = "G"', "", "line 20 (rooms.galley.letter)", "missing"),
    ("copies = 2", 'copies = "2"', "line 44 (deck #1.copies)", "whole number"),
    ("copies = 2", "copies = 2000", "line 44 (deck #1.copies)", "at most 20"),
    ('"extra-turn"', '"extra"', "line 43 (deck #1.effect)", "'extra-turn'"),
    ('"Oar"', "“Oar”", "line 15, column 7", "straight quotes"),
    ('"Oar"', "3", "line 15 (weapons.oar)", "a name in quotes"),
    ('"Oar"', '" "', "line 15 (weapons.oar.name)", "empty"),
    ('"Oar"', f'"{"a" * 41}"', "line 15 (weapons.oar.name)", "too long"),
    ('"Oar"', r'"\u001b[31mOar"', "line 15 (weapons.oar.name)", "control character in it (U+001B)"),
    ('"Oar"', '"\u202eOar"', "line 15 (weapons.oar.name)", "U+202E"),
    ("oar =", r'"\u001b" =', r"weapons.\x1b", "an id is"),
    ("oar =", "Oar =", "line 15 (weapons.Oar)", "an id is"),
    ("oar =", "bucket =", "line 15, column 15", '"bucket" appears twice'),
    ("oar =", "cook =", "line 15 (weapons.cook)", 'the id "cook" is also that of suspects.cook'),
    ('"Oar"', '"BUCKET"', "line 15 (weapons.oar)", "also that of weapons.bucket"),
    ("oar =", "envelope =", "line 15 (weapons.envelope)", "used by the notepad"),
    ("pilot =", "face-down =", "line 11 (suspects.face-down)", "used by the notepad"),
    ("oar =", "lamp-galley =", "line 15 (weapons.lamp-galley)", "used by the board"),
    ("oar =", "cook-start =", "line 15 (weapons.cook-start)", "used by the board"),
    ('cook = "Cook"\npilot = "Pilot"', "", "line 8 (suspects)", "at least 2"),
    ('letter = "G"', 'letter = "L"', "line 20 (rooms.galley.letter)", 'stands for "lamp"'),
    ("[board]", 'loft = {name="Loft",letter="X"}\n[board]', "line 24 (rooms.loft)", "nowhere"),
    ("2 . #", "2 . x", "line 31 (board.grid, row 5, cell 3)", '"x" is neither'),
    ("2 . # #", "2 . #", "line 31 (board.grid, row 5, cell 9)", "8 cells and others have 9"),
    ("2 . # #", "2 . # G", "line 31 (board.grid, row 5, cell 4)", "must be in one piece"),
    ("# # # # # . 3", "% # % # # . 3", "line 31 (board.grid, row 5, cell 4)", "filled rectangle"),
    ("2 . # # #", "2 . # # ^", "line 31 (board.grid, row 5, cell 5)", "in no room"),
    ("C C C C # J J J J", "C C # C # J J J J", "line 32 (board.grid, row 6, cell 1)", "3 cells"),
    ("L v L L", "L L v L", "line 30 (board.grid, row 4, cell 3)", '"lamp" leads nowhere'),
    ("L v L L", "< v L L", "line 30 (board.grid, row 4, cell 1)", '"lamp" leads nowhere'),
    ("L v L L", "L ^ L L", "line 30 (board.grid, row 4, cell 2)", "must point out"),
    (
        "^ C C # J J ^ J\nC C C >",
        "C C C # J J ^ J\nC C C C",
        "line 32 (board.grid, row 6, cell 1)",
        'room "cellar" cannot be reached',
    ),
    ("2 . # # #", "2 . # # .", "line 31 (board.grid, row 5, cell 5)", "square cannot be reached"),
    ("2 . # #", "# . # 2", "line 31 (board.grid, row 5, cell 4)", "no square beside it"),
    ("2 . #", "2 . 2", "line 31 (board.grid, row 5, cell 3)", "drawn twice"),
    ("2 . #", "2 . 4", "line 31 (board.grid, row 5, cell 3)", "no suspect number 4"),
    ("2 . #", "# . #", "line 10 (suspects.cook)", "nowhere to start"),
    ('"jetty"]]', '"jety"]]', "line 25 (board.passages #1)", 'did you mean "jetty"?'),
    ('"jetty"]]', '"lamp"]]', "line 25 (board.passages #1)", "two different rooms"),
    ('"jetty"]]', '"jetty"], ["jetty", "lamp"]]', "line 25 (board.passages #2)", "already"),
    ("powers.cook", "powers.cock", "line 37 (powers.cock)", 'did you mean "cook"?'),
    ('room = "lamp"', 'room = "attic"', "line 49 (deck #2.room)", 'no room "attic"'),
    ('"go-to-room"', '"peek"', "line 49 (deck #2.room)", "takes a room"),
    ('"extra-turn"', '"roll-again"', "line 43 (deck #1.effect)", 'needs movement = "dice"'),
    ('"extra-turn"', '"stay-and-ask"', "line 43 (deck #1.effect)", "only as a power"),
    ("> * <", "> . <", "line 42 (deck)", "mark a square with *"),
    (
        EXAMPLE[EXAMPLE.index("[[deck]]") :],
        "",
        "line 33 (board.grid, row 7, cell 5)",
        "no [[deck]]",
    ),
    (*with_rules("dice = 1"), "line 6 (rules.dice)", 'this needs movement = "dice"'),
    (*with_rules("dice = 3"), "line 6 (rules.dice)", "at most 2"),
    (*with_rules("retracing = false"), "line 6 (rules.retracing)", "this needs movement"),
    (*with_rules('weapon_tokens = "yes"'), "line 6 (rules.weapon_tokens)", 'or "rooms"'),
    ('weapon = "tool"', 'asking = "Was it {suspect}?"', "line 6 (words.asking)", "once each"),
    (
        'weapon = "tool"',
        'asking = "{suspect} {weapon} {room} {0.x}"',
        "line 6 (words.asking)",
        "no other braces",
    ),
    ('"Oar"', '{ name = "Oar", phrase = "row" }', "line 15 (weapons.oar.phrase)", "`asking`"),
    (*with_rules('accusing = "centre"'), "line 6 (rules.accusing)", "no centre"),
    (*with_rules("weapon_tokens = true"), "line 6 (rules.weapon_tokens)", "draw one with @"),
    (*with_rules('movement = "dice"'), "line 30 (board.grid, row 2, cell 5)", "another beside"),
    (
        *with_rules("face_down_with_two_seats = 6"),
        "line 6 (rules.face_down_with_two_seats)",
        "too few cards",
    ),
]


@pytest.mark.parametrize(("old", "new", "place", "cause"), FAULTS, ids=[f[3] for f in FAULTS])
def test_a_fault_is_refused_with_file_place_and_cause(load, tmp_path, old, new, place, cause):
    assert old in EXAMPLE
    with pytest.raises(EditionError) as error:
        load(EXAMPLE.replace(old, new, 1))
    message = str(error.value)
    assert message.startswith(f"{tmp_path / 'mine.toml'}: ")
    assert place in message
    assert cause in message
    assert message.isprintable()


def test_a_folder_adds_its_editions_to_the_built_in_ones(tmp_path):
    (tmp_path / "Lighthouse.TOML").write_text(EXAMPLE)
    (tmp_path / "._Lighthouse.toml").write_bytes(b"\0\5\x16\7")
    (tmp_path / "notes.txt").write_text("ideas")
    assert list(editions.available(tmp_path)) == [*editions.builtin(), "lighthouse"]
    assert list(editions.available(None)) == list(editions.builtin())


def test_two_editions_cannot_share_an_id(tmp_path):
    (tmp_path / "a.toml").write_text(EXAMPLE)
    (tmp_path / "b.toml").write_text(EXAMPLE)
    with pytest.raises(EditionError, match=r'b\.toml: id: "lighthouse" is taken by a\.toml'):
        editions.available(tmp_path)
    (tmp_path / "b.toml").write_text(EXAMPLE.replace('"lighthouse"', '"big-bang"'))
    with pytest.raises(EditionError, match="taken by a built-in edition"):
        editions.available(tmp_path)


def test_a_missing_folder_is_refused(tmp_path):
    with pytest.raises(EditionError, match="absent: cannot read this folder"):
        editions.available(tmp_path / "absent")
