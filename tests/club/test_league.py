"""Founding, joining and running a league."""

import pytest

from clueless.club import league
from clueless.club.league_permissions import MAX_MEMBERS
from clueless.refusal import Refused
from clueless.v1.league_pb2 import CreateLeagueRequest
from support.games import rulebook
from support.leagues import INVITATION, Club, viewer


def members(club):
    return [member.person.id for member in club.record.members]


def test_a_league_is_private_with_tables_of_four_and_a_wait_of_three_minutes():
    settings = Club().record.settings
    assert (settings.game.private, settings.table_size, settings.wait_seconds) == (True, 4, 180)
    assert not Club(public=True, game={"private": True}).record.settings.game.private


@pytest.mark.parametrize(
    ("who", "fields", "sentence"),
    [
        ("gus", {}, "needs an account"),
        ("olga", {"name": " "}, "cannot be empty"),
        ("olga", {"name": "x" * 61}, "at most 60"),
        ("olga", {"settings": {"table_size": 2}}, "from 3 to 6"),
        ("olga", {"settings": {"table_size": 7}}, "from 3 to 6"),
        ("olga", {"settings": {"wait_seconds": 9}}, "from 10 seconds"),
        ("olga", {"settings": {"game": {"clock_seconds": 0}}}, "needs a clock"),
        ("olga", {"settings": {"game": {"teams": True}}}, "no teams"),
    ],
)
def test_a_league_that_could_not_work_is_refused(who, fields, sentence):
    request = CreateLeagueRequest(**{"name": "Tuesdays", **fields})
    with pytest.raises(Refused, match=sentence):
        league.found("chess", viewer(who), request, rulebook("crowd"))


def test_joining_takes_the_invitation_even_if_the_league_is_public():
    assert Club().refusal("ann", "join", invitation="WRONG é") == "NO_SUCH_LEAGUE"
    assert Club(public=True).refusal("ann", "join") == "NOT_ALLOWED"
    club = Club().do("ann", "join", invitation=INVITATION.lower()).do("ann", "join")
    assert members(club) == ["olga", "ann"] and not club.present


def test_a_guest_may_belong_only_to_an_unrated_league():
    rated = {"game": {"rated": True}}
    assert Club(**rated).refusal("gus", "join", invitation=INVITATION) == "NEEDS_ACCOUNT"
    assert Club("gus").refusal("olga", "change_settings", settings=rated) == "NEEDS_ACCOUNT"
    assert Club("ann").do("olga", "change_settings", settings=rated).record.settings.game.rated


def test_a_league_has_at_most_two_hundred_members():
    club = Club(" ".join(f"p{number}" for number in range(MAX_MEMBERS - 1)))
    assert club.refusal("ann", "join", invitation=INVITATION) == "LIMIT_REACHED"


def test_whoever_is_removed_needs_a_new_invitation_and_the_old_one_then_admits_nobody():
    club = Club("ann").do("olga", "remove_member", player_id="ann")
    assert club.refusal("ann", "join", invitation=INVITATION) == "NO_SUCH_LEAGUE"
    new = club.do("olga", "new_invitation").record.invitation
    assert club.refusal("bob", "join", invitation=INVITATION) == "NO_SUCH_LEAGUE"
    assert members(club.do("ann", "join", invitation=new)) == ["olga", "ann"]


def test_members_check_in_and_out_or_the_organiser_does_it_for_them():
    club = Club("ann bob cat").do("ann", "check_out").do("olga", "mark_absent", player_id="bob")
    assert club.present == {"cat"}
    assert club.do("olga", "mark_present", player_id="ann").present == {"ann", "cat"}
    assert club.refusal("olga", "mark_present", player_id="zed") == "NO_SUCH_PLAYER"


def test_a_retry_changes_nothing_and_one_players_request_id_is_not_anothers():
    club = Club("ann bob cat").do("olga", "seat_round", request_id="1")
    assert club.changed("olga", "seat_round", request_id="1") == club.record
    assert "ann" not in club.do("ann", "check_out", request_id="1").present


def test_a_league_always_has_an_organiser_who_can_run_it():
    club = Club("gus pest ann")
    club.players["pest"].ban = ""
    assert club.refusal("olga", "leave") == "NOT_ALLOWED"
    assert club.refusal("olga", "remove_member", player_id="olga") == "NOT_ALLOWED"
    for who in ("gus", "pest"):
        assert club.refusal("olga", "hand_over", player_id=who) == "NEEDS_ACCOUNT"
    assert (
        club.do("olga", "hand_over", player_id="ann").do("olga", "leave").record.organiser == "ann"
    )


def test_an_organiser_who_deletes_their_data_is_followed_by_the_first_who_can_run_it():
    club = Club("gus pest ann")
    club.players["pest"].ban = ""
    league.forget(club.record, "olga", club.players)
    assert (club.record.organiser, members(club)) == ("ann", ["gus", "pest", "ann"])
    league.forget(club.record, "ann", club.players)
    assert not club.record.organiser


def test_deleting_leaves_it_without_an_organiser():
    assert not Club("ann").changed("olga", "delete").organiser


def test_a_new_season_begins_from_nothing_with_nobody_checked_in():
    club = Club("ann bob cat")
    assert club.refusal("olga", "new_season") == "NOT_ALLOWED"
    view = club.play_round().do("olga", "new_season", name="Spring").view("ann")
    assert (view.seasons, view.season.number) == (["Season 1", "Spring"], 2)
    assert [line.points for line in view.standings] == [0, 0, 0] and not club.present


def test_a_league_that_has_played_in_private_cannot_be_made_public():
    public = {"settings": {"public": True}}
    assert Club("ann bob cat").do("olga", "change_settings", **public).record.settings.public
    club = Club("ann bob cat").play_round()
    assert club.refusal("olga", "change_settings", **public) == "NOT_ALLOWED"
    assert (
        club.do("olga", "new_season").refusal("olga", "change_settings", **public) == "NOT_ALLOWED"
    )
