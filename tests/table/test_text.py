import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from clueless.refusal import Refused
from clueless.table.codes import ALPHABET, new_code, read_code
from clueless.table.text import read_chat, read_name, read_notes

KEPT_AS_WRITTEN = [
    "Zoë O'Neil",
    "Дмитрий",
    "李小龍",
    "김민준",
    "محمد",
    "שָׁלוֹם",
    "क्षत्रिय",
    "น้ำผึ้ง",
    "علی\u200cرضا",
    "👩\u200d👩\u200d👧",
    "[bold]{0} %s <b>",
    "clueless:game:*",
]


@pytest.mark.parametrize("text", KEPT_AS_WRITTEN)
def test_any_script_is_kept_as_it_was_written(text):
    assert read_name(text) == read_chat(text) == unicodedata.normalize("NFC", text)


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Ann \t Lee\n", "Ann Lee"),
        ("\ufeffAnn\u00a0Lee", "Ann Lee"),
        ("\u202eAnn", "Ann"),
        ("Zoe\u0308", "Zoë"),
    ],
)
def test_what_pasting_adds_is_tidied_away(typed, kept):
    assert read_name(typed) == kept


@pytest.mark.parametrize("text", ["", " ", "\u200b", "\u0301", "\u3164", "\u2800 \u115f", "\uffa0"])
def test_a_name_must_show(text):
    with pytest.raises(Refused, match="cannot be empty"):
        read_name(text)


@pytest.mark.parametrize("text", ["a\nb", "a\rb", "\x1b[31ma", "a\x9b2J", "a\x00b", "a\u2028b"])
def test_control_characters_are_refused(text):
    with pytest.raises(Refused, match="control characters"):
        read_chat(text)


@pytest.mark.parametrize(("read", "limit"), [(read_name, 32), (read_chat, 500), (read_notes, 4000)])
def test_length_is_counted_in_composed_characters(read, limit):
    assert read(unicodedata.normalize("NFD", "한" * limit)) == "한" * limit
    with pytest.raises(Refused, match=f"at most {limit:,} characters"):
        read("x" * (limit + 1))


@pytest.mark.parametrize("read", [read_name, read_chat, read_notes])
@pytest.mark.parametrize("accents", ["\u0301\u0316", "\u0f73\u0f75", "\u0301\u202a"])
def test_a_pile_of_accents_is_refused_before_it_is_sorted(read, accents):
    with pytest.raises(Refused, match="accents"):
        read("a" + accents * 1000)


@given(st.text())
def test_accepted_text_is_one_plain_line_and_reads_the_same_again(text):
    try:
        line = read_chat(text)
    except Refused:
        return
    assert line.splitlines() == [line] == [read_chat(line)]
    assert "Cc" not in map(unicodedata.category, line)


@pytest.mark.parametrize("typed", ["cfh234", " CFH-234\n", "c f h 2 3 4", "CFH\u2013234"])
def test_case_spaces_and_dashes_do_not_matter_in_a_code(typed):
    assert read_code(typed) == "CFH234"


@pytest.mark.parametrize("typed", ["", "CFH23", "CFH2345", "CFH23*", "CFH23é", "CFH:34"])
def test_anything_else_is_not_a_code(typed):
    with pytest.raises(Refused, match="6 letters and digits"):
        read_code(typed)


def test_new_codes_use_the_whole_alphabet_and_can_be_read():
    codes = [new_code() for _ in range(500)]
    assert set("".join(codes)) == set(ALPHABET)
    assert list(map(read_code, codes)) == codes
