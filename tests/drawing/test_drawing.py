import pytest

from clueless import drawing, editions
from clueless.drawing import Role
from clueless.editions.text_width import width
from support.games import EXAMPLES, rulebook

each_edition = pytest.mark.parametrize("edition", editions.builtin().values(), ids=lambda e: e.id)


def glyphs(*arguments, **options):
    return [glyph for row in drawing.draw(*arguments, **options) for glyph in row]


def text_of(drawn, role, place):
    return "".join(g.char for g in drawn if (g.role, g.place) == (role, place)).strip()


def test_the_example_is_drawn_as_the_manual_shows_it():
    picture = "\n".join(drawing.lines(rulebook("lighthouse").edition))
    assert picture in (EXAMPLES.parents[1] / "docs" / "editions.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("edition", "page"), [("clue-less", "rules"), ("big-bang", "big-bang"), ("classic", "classic")]
)
def test_the_rule_pages_show_the_real_boards(edition, page):
    manual = (EXAMPLES.parents[1] / "docs" / f"{page}.md").read_text(encoding="utf-8")
    assert "\n".join(drawing.lines(rulebook(edition).edition)) in manual


@pytest.mark.parametrize("edition", ["clue-less", "big-bang"])
def test_the_board_leaves_room_beside_and_under_it_in_a_small_terminal(edition):
    lines = drawing.lines(rulebook(edition).edition)
    assert max(map(width, lines)) <= 50
    assert len(lines) <= 15


@pytest.mark.parametrize(
    ("edition", "scales"),
    [("clue-less", [1, 1, 2, 3]), ("big-bang", [1, 1, 2, 3]), ("classic", [1, 1, 1, 2])],
)
def test_the_largest_scale_that_fits_is_offered(edition, scales):
    windows = [(9, 9), (80, 24), (90, 35), (200, 60)]
    assert [drawing.best_scale(rulebook(edition).edition, *each) for each in windows] == scales


def test_the_overview_of_the_largest_board_fits_beside_the_notepad_and_hides_no_name_or_token():
    book = rulebook("classic")
    # Two of the tokens stand one above the other, and so share a row.
    tokens = dict(book.edition.board.starts) | {"plum": "r7c8", "green": "r8c8", "white": "hall"}
    rows = drawing.overview(book.edition, tokens, 50)
    assert (len(rows[0]), len(rows)) == (48, 13)
    written = [tile.text for row in rows for tile in row if tile.text]
    assert {glyph.token for glyph in written} - {""} == set(tokens)
    for room in book.rooms:
        assert text_of(written, Role.NAME, room) == book.cards[room].short_name
    shown = {half.place for row in rows for tile in row for half in (tile.upper, tile.lower)}
    assert shown - {""} == set(book.places)


@each_edition
@pytest.mark.parametrize("scale", [1, 2, 3])
def test_every_place_can_be_clicked_and_every_way_out_of_a_room_is_marked(edition, scale):
    drawn = glyphs(edition, scale=scale)
    assert {glyph.place for glyph in drawn} - {""} == {place.id for place in edition.board.places}
    for place in edition.board.places:
        assert bool(text_of(drawn, Role.PASSAGE, place.id)) == bool(place.passages)
    assert {g.place for g in drawn if g.role is Role.DOOR} == {d.room for d in edition.board.doors}


@each_edition
def test_a_room_shows_its_name_its_passage_and_every_token_however_crowded(edition):
    book = rulebook(edition.id)
    tokens = [card for card in book.cards if card in edition.board.starts]
    for place in filter(None, (*book.rooms, book.centre)):
        name = book.cards[place].short_name if place in book.rooms else "Centre"
        for count in range(len(tokens) + 1):
            drawn = glyphs(edition, dict.fromkeys(tokens[:count], place))
            assert {(g.token, g.place) for g in drawn if g.role is Role.TOKEN} == {
                (token, place) for token in tokens[:count]
            }
            assert text_of(drawn, Role.NAME, place) == name
            assert bool(text_of(drawn, Role.PASSAGE, place)) == bool(book.places[place].passages)


def test_a_crowded_square_says_so_and_never_hides_the_viewer():
    book = rulebook("big-bang")
    three, six = (dict.fromkeys(book.suspects[:count], "r5c3") for count in (3, 6))
    assert text_of(glyphs(book.edition, three), Role.TOKEN, "r5c3") == "LPH"
    assert text_of(glyphs(book.edition, six, first="amy"), Role.TOKEN, "r5c3") == "AL+"


def test_wide_and_combining_characters_keep_the_walls_in_line(tmp_path):
    text = (EXAMPLES / "lighthouse.toml").read_text(encoding="utf-8")
    for old, new in {"Galley": "とても広い台所です", "Cook": "料理人", "Cellar": "ห้องใต้ดิน"}.items():
        text = text.replace(old, new)
    (tmp_path / "wide.toml").write_text(text, encoding="utf-8")
    edition = editions.load(tmp_path / "wide.toml")
    for place in edition.board.places:
        rows = drawing.draw(edition, dict.fromkeys(edition.board.starts, place.id))
        assert {width("".join(g.char for g in row)) for row in rows} == {drawing.size(edition)[0]}


@each_edition
def test_the_legend_explains_every_mark(edition):
    marks = "".join(mark for mark, _ in drawing.legend(edition))
    roles = (Role.TOKEN, Role.SQUARE, Role.DRAW_SPACE, Role.START, Role.CENTRE)
    drawn = glyphs(edition) + glyphs(edition, {})
    assert {glyph.char for glyph in drawn if glyph.role in roles} <= set(marks + " ─")
