"""Who may see what of a league, and who may do what."""

import random
from contextlib import suppress

import pytest

from clueless.club import league_permissions
from clueless.club.league_view import contents_of, listed, people_in, view_of
from clueless.refusal import Refused
from clueless.v1.league_pb2 import Season
from support.leagues import ACTIONS, INVITATION, Club, viewer

ORGANISERS = ACTIONS[ACTIONS.index("seat_round") :]


def test_to_a_stranger_a_private_league_does_not_exist():
    club = Club("ann bob cat").play_round().do("cat", "leave")
    for who in ("zed", "cat"):
        assert {club.refusal(who, action) for action in ACTIONS} == {"NO_SUCH_LEAGUE"}
        with pytest.raises(Refused) as refused:
            club.view(who)
        assert refused.value.args == league_permissions.no_such_league().args


def test_whoever_is_invited_sees_only_what_they_would_be_joining():
    club = Club("ann bob cat").play_round()
    shown = {field.name for field, _ in club.view("zed", INVITATION).ListFields()}
    assert shown == {"id", "name", "organiser", "settings", "revision", "allowed"}
    assert club.allowed("zed", INVITATION) == {"join"}


def test_anyone_may_read_a_public_league_and_do_nothing_to_it():
    club = Club("ann bob cat", public=True).play_round()
    assert club.view("zed").standings == club.view("ann").standings and not club.allowed("zed")
    assert {club.refusal("zed", action) for action in ACTIONS} == {"NOT_ALLOWED"}


def test_a_member_cannot_do_what_is_the_organisers():
    club = Club("ann bob cat")
    assert {club.refusal("ann", action, player_id="bob") for action in ORGANISERS} == {"NOT_HOST"}
    assert club.allowed("ann") == {"check_out", "leave"}


@pytest.mark.parametrize("action", [0, 99])
def test_an_action_that_does_not_exist_is_refused(action):
    with pytest.raises(Refused, match="no such action"):
        league_permissions.require(Club().record, viewer("olga"), action)


def test_only_the_organiser_sees_the_invitation_and_nobody_sees_removals_or_requests():
    club = Club("ann pest", public=True)
    club.do("olga", "remove_member", player_id="pest", request_id="hush")
    for who in ("olga", "ann", "zed"):
        sent = club.view(who, INVITATION).SerializeToString()
        assert (INVITATION.encode() in sent) == (who == "olga")
        assert b"pest" not in sent and b"hush" not in sent


def test_each_is_told_their_game_until_it_ends():
    club = Club("ann bob cat dan").do("dan", "check_out").do("olga", "seat_round")
    assert [club.view(who).my_game for who in ("ann", "dan", "olga")] == ["G00001", "", ""]
    assert not club.report(0, "ann:won bob cat").view("ann").my_game


def test_an_organiser_is_in_the_standings_only_if_they_play():
    club = Club("ann bob")
    assert [line.person.id for line in club.view("ann").standings] == ["ann", "bob"]
    club.do("olga", "check_in").play_round().do("olga", "check_out")
    assert "olga" in [line.person.id for line in club.view("ann").standings]


def test_a_past_season_has_only_its_own_players_and_nothing_to_void():
    club = Club("ann bob cat").play_round()
    past = Season.FromString(club.record.season.SerializeToString())
    club.do("olga", "new_season").arrive("dan eve fay").play_round()
    view = view_of(club.record, contents_of(club.record, past), viewer("olga"))
    assert {line.person.id for line in view.standings} == {"ann", "bob", "cat"}
    assert not view.voidable and club.view("olga").voidable == ["G00002"]


def test_every_person_in_a_view_can_be_given_a_name():
    view = Club("ann bob cat").play_round().view("ann")
    for person in people_in(view):
        person.name = "Named"
    assert str(view).count('"Named"') == str(view).count("person {") + 1 == 11


def test_a_list_of_leagues_says_which_the_player_organises():
    record = Club("ann").record
    assert [listed(record, who).organising for who in ("olga", "ann")] == [True, False]
    assert listed(record, "ann").members == 2


def test_an_action_is_listed_exactly_when_it_would_be_accepted_and_do_something():
    rng, seen = random.Random(0), set()
    club = Club("ann bob cat dan eve fay hal", public=True, table_size=3)
    for _ in range(150):
        who = rng.choice([club.record.organiser, club.record.organiser, *club.players])
        members = [member.person.id for member in club.record.members]
        fields = {
            "invitation": club.record.invitation,
            "player_id": rng.choice([m for m in members if m != club.record.organiser]),
            "code": rng.choice(club.view(club.record.organiser).voidable or ["MMMMMM"]),
            "settings": club.record.settings,
        }
        works = set()
        for action in ACTIONS:
            with suppress(Refused):
                after = club.changed(who, action, **fields)
                if after.members != club.record.members or action in ORGANISERS:
                    works.add(action)
        assert club.allowed(who, club.record.invitation) == works
        seen |= works
        if choices := sorted(
            works - {"delete"} - ({"leave", "remove_member"} if len(members) < 8 else set())
        ):
            club.do(who, rng.choice(choices), **fields)
        if rng.random() < 0.3:
            for each in club.record.members:
                each.present = True
    assert seen == set(ACTIONS)
