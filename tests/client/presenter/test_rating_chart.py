from clueless_client.presenter.columns import columns
from clueless_client.presenter.rating_chart import rating_chart


def test_a_chart_has_a_point_for_each_game():
    assert rating_chart([1500, 1560, 1530], 80) == [
        "1560 |     *",
        "     |",
        "     |",
        "     |        *",
        "     |",
        "     |",
        "1500 |  *",
        "     +---------",
    ]


def test_a_rating_that_never_moved_is_one_row():
    assert rating_chart([990, 990], 80) == ["990 |  *  *", "    +------"]


def test_a_long_chart_fits_and_keeps_its_ends():
    top, *_, bottom, axis = rating_chart(range(1000, 2000), 40)
    assert (len(top), len(axis)) == (40, 40)
    assert top.startswith("1999 |") and top.endswith("*")
    assert bottom.startswith("1000 |*")


def test_columns_line_up_wide_letters_and_show_no_control_codes():
    rows = [("李小龍", 3), ("A\x1b[2J", 12)]
    assert columns(rows, right=(1,)) == ["李小龍   3", "A\ufffd[2J   12"]
