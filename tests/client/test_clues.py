"""What both terminal front ends keep in view: the suggestions, and who plays whom."""

import re

import pytest

from clueless.rules import visible
from clueless.v1.table_pb2 import ASSIST_RECORD
from clueless_client.plain.table_loop import show_table
from clueless_client.presenter.suggestions import Asked, Suggestions
from clueless_client.tui.table.game import GameView
from support.bot_games import Scene
from support.games import rulebook, trio
from support.screens import run_app
from support.scripted_terminal import ScriptedTerminal
from support.seeded_table import CODE, SeededTable, first_table

pytestmark = pytest.mark.usefixtures("home")


def test_each_seat_has_the_table_that_its_own_events_give():
    game = Scene("clue-less", "scarlet mustard white", "plum rope study", white="knife")
    game.ask("scarlet", "plum knife study", "knife").ask("mustard", "plum rope study")
    for seat, shown in (("scarlet", "knife"), ("white", "knife"), ("mustard", ""), ("", "")):
        table = Suggestions()
        table.observe(visible(game.history, seat))
        assert table.all == [
            Asked(1, "scarlet", trio("plum knife study"), ["mustard"], "white", shown),
            Asked(2, "mustard", trio("plum rope study"), ["white", "scarlet"], unanswered=True),
        ]


def test_the_last_round_has_each_seat_at_most_once():
    table = Suggestions()
    table.all = [Asked(turn, seat, trio("a b c")) for turn, seat in enumerate("xyzxy")]
    assert [asked.turn for asked in table.last_round()] == [2, 3, 4]


def my_turn(view):
    turn = view.position.turn
    return turn.number > 24 and (view.legal.move or view.legal.roll) and not turn.roll


def suggested(table):
    events = [event for entry in table.log for event in entry.events]
    return [event.suggested for event in events if event.HasField("suggested")]


def row_for(table, claim):
    """Returns a pattern for the three cards of a suggestion, whose names may be cut short."""
    cards = (claim.cards.suspect, claim.cards.weapon, claim.cards.room)
    return ".*".join(table.book.cards[card].short_name[:4] for card in cards)


@pytest.mark.parametrize(("edition", "bots"), [("clue-less", 2), ("big-bang", 4), ("crowd", 8)])
async def test_a_small_window_shows_the_last_round_and_one_key_shows_every_suggestion(
    edition, bots
):
    table = first_table(edition, my_turn, bots=bots)
    rows = [row_for(table, claim) for claim in suggested(table)]
    async with run_app(table.navigator()) as player:
        await player.at_stage(GameView)
        await player.until(lambda: re.search(".*\n.*".join(rows[-bots - 1 :]), player.text))
        await player.press("u")
        await player.until(lambda: re.search(".*\n.*".join(rows[-20:]), player.text))


async def test_a_plain_turn_begins_with_the_last_round_and_clues_gives_them_all(capsys):
    table = first_table("clue-less", my_turn, assist=ASSIST_RECORD)
    rows = [row_for(table, claim) for claim in suggested(table)]
    await show_table(table.session(), CODE, ScriptedTerminal("clues", "notepad"))
    before, after = capsys.readouterr().out.split("Your turn.", 1)
    assert re.search(f"The last round of suggestions.*{rows[-1]}[^\n]*\n\n$", before, re.S)
    assert re.search(".*\n.*".join(rows), after)
    assert re.search(r"\n +(bot +)*Bob( +bot)*\n", after)
    assert "showed one of the cards with the same letter" in after


async def test_the_notepad_says_who_plays_each_character():
    table = SeededTable(rulebook("big-bang")).deal()
    async with run_app(table.navigator()) as player:
        await player.at_stage(GameView)
        await player.press("n")
        await player.until(lambda: re.search(r"Bob.*\n Suspects", player.text))


@pytest.mark.parametrize(("bots", "has_deck"), [(0, False), (1, True)])
async def test_sheldon_spaces_are_shown_only_with_the_deck(bots, has_deck, capsys):
    def rolled(view):
        return table.book.draw_spaces & set(view.legal.move)

    table = SeededTable(rulebook("big-bang"), bots=bots).deal()
    assert table.play_until(rolled)
    await show_table(table.session(), CODE, ScriptedTerminal())
    assert ("Sheldon space" in capsys.readouterr().out) == has_deck
