import asyncio
import csv
import io

import pytest

from clueless.refusal import Refused
from clueless.v1 import league_pb2 as pb
from clueless.v1.position_pb2 import OUTCOME_CALLED_OFF
from clueless.v1.refusal_pb2 import REASON_UNAVAILABLE
from clueless_server.api.club import league_changes, leagues
from clueless_server.store import keys
from clueless_server.store.backup.scanning import scan
from support.club import account, count_results, guest, new_league, play_round, win
from support.refusals import refusal_of


@pytest.fixture
async def dan(gateway):
    return await guest(gateway, "=Dan()")


@pytest.fixture
async def league_id(ann, bob, cat, dan):
    """Ann organises, and does not play."""
    return await new_league(ann, bob, cat, dan)


def points(league):
    return {line.person.name: line.points for line in league.standings}


async def test_a_round_takes_each_to_their_game_and_its_result_to_the_standings(
    gateway, league_id, ann, bob, cat, dan
):
    [table] = (await ann.change(league_id, "SEAT_ROUND")).season.rounds[0].tables
    assert await refusal_of(ann.JoinGame(code=table.code)) == "NOT_ALLOWED"
    for player in (bob, cat, dan):
        await player.JoinGame(code=(await player.league(league_id)).my_game)
    await win(table.code, dan, bob, cat)
    await count_results(gateway)
    league = await bob.league(league_id)
    assert points(league) == {"=Dan()": 3, "Bob": 1, "Cat": 1} and not league.my_game
    rows = list(csv.reader(io.StringIO((await bob.ExportStandings(league=league_id)).csv)))
    assert rows[1][:3] == ["1", "'=Dan()", "3"]


async def test_only_an_account_makes_a_league_and_a_retry_makes_no_second(ann, dan):
    assert await refusal_of(dan.CreateLeague(name="Mine")) == "NEEDS_ACCOUNT"
    first, again = [await ann.CreateLeague(name="Mine", request_id="once") for _ in range(2)]
    assert first == again and len((await ann.ListLeagues()).leagues) == 1


async def test_a_private_league_does_not_exist_for_a_stranger(
    gateway, league_id, ann, bob, cat, dan
):
    code = await play_round(ann, league_id, bob, cat, dan)
    before, stranger = await ann.league(league_id), await account(gateway, "Eve")
    calls = [
        stranger.GetLeague(league=league_id),
        stranger.GetLeague(league=league_id, season=9, after_revision=before.revision),
        stranger.GetLeague(league=league_id, invitation="C" * 16),
        stranger.GetLeagueReplay(league=league_id, code=code),
        stranger.ExportStandings(league=league_id),
        stranger.GetLeague(league="0" * 12),
        stranger.GetLeague(league="*"),
        *(stranger.ChangeLeague(league=league_id, action=a) for a in pb.LeagueAction.values()),
    ]
    assert {await refusal_of(call) for call in calls} == {"NO_SUCH_LEAGUE"}
    assert league_id not in str(await stranger.GetHistory(player="Bob"))
    assert await refusal_of(stranger.GetReplay(code=code)) == "NOT_SEATED"
    invited = await stranger.league(league_id, invitation=before.invitation.lower())
    assert invited.name == "Tuesdays" and not (invited.members or invited.standings)
    assert await ann.league(league_id) == before


async def test_a_member_cannot_organise_and_is_not_shown_the_invitation(league_id, ann, bob, cat):
    for action in pb.LeagueAction.values()[pb.LEAGUE_ACTION_SEAT_ROUND :]:
        call = bob.ChangeLeague(league=league_id, action=action, player_id=cat.id)
        assert await refusal_of(call) == "NOT_HOST"
    assert (await ann.league(league_id)).invitation not in str(await bob.league(league_id))


async def test_someone_who_is_removed_can_see_no_more(league_id, ann, bob):
    league = await ann.change(league_id, "REMOVE_MEMBER", player_id=bob.id)
    rejoining = bob.change(league_id, "JOIN", invitation=league.invitation)
    assert (
        await refusal_of(rejoining) == await refusal_of(bob.league(league_id)) == "NO_SUCH_LEAGUE"
    )
    assert not (await bob.ListLeagues()).leagues


async def test_a_reused_request_id_cannot_call_off_another_game(gateway, league_id, ann, bob):
    code = await gateway.new_game(bob, ann)
    await ann.change(league_id, "NEW_INVITATION", request_id="again")
    await ann.change(league_id, "VOID_GAME", code=code, request_id="again")
    assert not (await gateway.record(code)).state.position.HasField("ending")


async def test_a_round_that_is_sent_twice_at_once_is_seated_once(new_gateway, league_id, ann):
    devices = ann, ann.through(await new_gateway())
    seating = (each.change(league_id, "SEAT_ROUND", request_id="once") for each in devices)
    first, second = await asyncio.gather(*seating)
    assert first.season == second.season and len(first.season.rounds) == 1


async def test_a_table_whose_game_could_not_be_opened_gets_one_later(
    gateway, league_id, ann, bob, monkeypatch
):
    async def fail(*_):
        raise Refused(REASON_UNAVAILABLE, "No worker.")

    with monkeypatch.context() as failing:
        failing.setattr(gateway.router, "submit", fail)
        assert not (await ann.change(league_id, "SEAT_ROUND")).season.rounds[0].tables[0].code
    assert (await bob.JoinGame(code=(await bob.league(league_id)).my_game)).seq


async def test_a_voided_game_is_called_off_and_counts_for_nothing(
    gateway, league_id, ann, bob, cat, dan
):
    finished = await play_round(ann, league_id, bob, cat, dan)
    running = (await ann.change(league_id, "SEAT_ROUND")).season.rounds[1].tables[0].code
    for player in (bob, cat, dan):
        await player.JoinGame(code=running)
    for code in (finished, running):
        await ann.change(league_id, "VOID_GAME", code=code)
    await count_results(gateway)
    assert (await gateway.record(running)).state.position.ending.outcome == OUTCOME_CALLED_OFF
    assert set(points(await bob.league(league_id)).values()) == {0}


async def test_a_table_to_which_too_few_come_ends_and_latecomers_get_their_own(
    gateway, league_id, ann, bob, cat, dan
):
    league = await ann.change(league_id, "SEAT_ROUND")
    late = [await guest(gateway, name) for name in ("Eve", "Fay", "Gus")]
    for player in late:
        await player.change(league_id, "JOIN", invitation=league.invitation)
        await player.change(league_id, "CHECK_IN")
    first, second = (await ann.change(league_id, "SEAT_LATECOMERS")).season.rounds[0].tables
    await bob.JoinGame(code=first.code)
    for player in late:
        await player.JoinGame(code=second.code)
    await ann.change(league_id, "START_TABLES")
    await win(second.code, *late)
    await count_results(gateway)
    league = await ann.league(league_id)
    assert {line.person.id for line in league.standings if line.missed} == {cat.id, dan.id}
    assert points(league)["Eve"] == 3 and pb.LEAGUE_ACTION_SEAT_ROUND in league.allowed


async def test_a_waiting_call_answers_when_the_league_changes(
    new_gateway, league_id, ann, bob, cat, monkeypatch
):
    monkeypatch.setattr(league_changes, "WAIT_SECONDS", 600)
    other, before = await new_gateway(), await bob.league(league_id)
    waiting = asyncio.gather(
        *(p.through(other).league(league_id, after_revision=before.revision) for p in (bob, cat))
    )
    await ann.change(league_id, "NEW_INVITATION")
    assert {league.revision for league in await waiting} == {before.revision + 1}
    monkeypatch.setattr(league_changes, "WAIT_SECONDS", 0.01)
    unchanged = await bob.league(league_id, after_revision=before.revision + 1)
    assert unchanged.revision == before.revision + 1


async def test_seasons_and_replays_last_as_long_as_the_league(
    gateway, league_id, ann, bob, cat, dan
):
    code = await play_round(ann, league_id, cat, bob, dan)
    played = (await bob.GetReplay(code=code)).replay
    await gateway.store.command(code, "DEL", keys.GAME + code)
    assert set(points(await ann.change(league_id, "NEW_SEASON", name="Spring")).values()) == {0}
    assert points(await bob.league(league_id, season=1))["Cat"] == 3
    assert await refusal_of(bob.league(league_id, season=3)) == "BAD_REQUEST"
    assert (await ann.GetLeagueReplay(league=league_id, code=code)).replay == played
    await ann.change(league_id, "DELETE")
    assert await scan(gateway.store, keys.LEAGUE) == await scan(gateway.store, keys.REPLAY) == []


async def test_a_player_is_in_only_so_many_leagues(ann, bob, monkeypatch):
    monkeypatch.setattr(leagues, "MAX_LEAGUES_A_PLAYER", 1)
    first = await new_league(ann, bob)
    assert await refusal_of(new_league(bob)) == "LIMIT_REACHED"
    await bob.change(first, "LEAVE")
    second = await new_league(bob)
    assert [league.id for league in (await bob.ListLeagues()).leagues] == [second]
