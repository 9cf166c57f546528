"""A host's house rules, from the lobby to the rematch."""

from clueless.v1.table_pb2 import ASSIST_RECORD, BOT_LEVEL_EASY
from support.guests import Party, lobby, refused

RULES = {"dice": 1, "last_seat_wins": True}
PHRASES = ["one die", "the last player left wins"]


def test_house_rules_are_played_shown_and_kept_for_the_rematch(ann, bob):
    party = Party.start(ann, bob, edition="classic", house_rules=RULES)
    code = party.code
    assert bob.GetEdition(code=code).edition.house_rules == PHRASES
    assert "one die; the last player left wins" in str(bob.GetRules(code=code))
    party.step()
    assert party.view.position.turn.roll <= 6
    bob.Resign(code=code)
    assert party.view.position.ending.winner == party.view.seat
    assert ann.GetPlayer().player.wins == 1
    assert bob.GetReplay(code=code).replay.edition.house_rules == PHRASES

    rematch = ann.Rematch(code=code).code
    assert ann.view(rematch).table.settings.house_rules == party.view.table.settings.house_rules
    assert ann.GetEdition(code=rematch).edition.house_rules == PHRASES


def test_the_host_changes_them_in_the_lobby_and_no_other_table_is_touched(ann, bob):
    code, other = lobby(ann, edition="classic"), lobby(bob, edition="classic")
    usual = ann.view(code).table.edition_digest
    ann.ChangeSettings(code=code, settings={"edition": "classic", "house_rules": RULES})
    assert ann.view(code).table.edition_digest != usual
    assert ann.GetEdition(code=code).edition.house_rules == PHRASES
    assert not bob.GetEdition(code=other).edition.house_rules

    unsuitable = {"edition": "clue-less", "house_rules": RULES}
    assert refused(ann.ChangeSettings, code=code, settings=unsuitable) == "BAD_REQUEST"
    assert refused(ann.CreateGame, settings=unsuitable) == "BAD_REQUEST"
    ann.ChangeSettings(code=code, settings={"edition": "classic"})
    assert ann.view(code).table.edition_digest == usual


def test_six_suspects_still_seat_six(ann):
    code = lobby(ann, bots=[BOT_LEVEL_EASY] * 5, edition="classic")
    assert refused(ann.AddBot, code=code, level=BOT_LEVEL_EASY) == "GAME_FULL"


def test_a_quick_match_records_passes(ann):
    code = ann.QuickMatch(edition="classic").code
    assert ann.view(code).table.settings.assist == ASSIST_RECORD
    ann.LeaveGame(code=code)
