import asyncio
import threading

import pytest

from clueless.refusal import Refused
from clueless.v1.service_pb2 import LISTING_MINE
from clueless_server.api.club import passwords
from clueless_server.store import keys
from clueless_server.store.backup.export import export
from clueless_server.store.players import names
from clueless_server.store.players.tokens import read_token
from support.club import (
    PASSWORD,
    account,
    beat,
    count_results,
    deal,
    guest,
    log_in,
    new_league,
    play_round,
    win,
)
from support.refusals import refusal_of


async def everything_stored(gateway):
    return repr([entry async for entry in export(gateway.store)])


async def test_a_guest_who_registers_keeps_their_token_seats_and_record(gateway, bob):
    ann = await guest(gateway, "Ann")
    await beat(ann, bob)
    lobby = await gateway.new_lobby(ann)
    player = (await ann.Register(password=PASSWORD)).player
    assert (player.id, player.account, player.games, player.wins) == (ann.id, True, 1, 1)
    elsewhere = await log_in(gateway, "aNN")
    assert elsewhere.id == ann.id and elsewhere.token != ann.token
    for device in (ann, elsewhere):
        assert await gateway.listed(device, LISTING_MINE) == [lobby]


async def test_a_guest_expires_and_an_account_does_not(gateway, new_gateway, ann):
    bob, other = await guest(gateway, "Bob"), await new_gateway()
    for player in (ann, bob):
        await player.through(other).GetPlayer()
    ttls = [await gateway.store.command(p.id, "PTTL", keys.GUEST + p.id) for p in (ann, bob)]
    assert ttls[0] == -1 and ttls[1] > 0


async def test_a_guest_of_the_first_release_can_register(gateway, new_gateway):
    ann, store = await guest(gateway, "Ann"), gateway.store
    await store.command(ann.id, "DEL", keys.GUEST + ann.id)
    fields = "name", "Ann", "secret", read_token(ann.token).device, "games", 7, "wins", 3
    await store.command(ann.id, "HSET", keys.GUEST + ann.id, *fields)
    ann = ann.through(await new_gateway())
    await ann.Register(password=PASSWORD)
    profile = await ann.profile()
    assert (profile.earlier.games, profile.earlier.wins, profile.with_people.games) == (7, 3, 0)


async def test_no_account_has_a_name_like_anothers(gateway):
    await account(gateway, "Bill")
    for name in ("Bill", "BILL", "B1ll", "BiII", "\u0412ill", "Bi\u200bll", "\uff22ill"):
        copycat = await guest(gateway, name)
        assert await refusal_of(copycat.Register(password=PASSWORD)) == "NAME_TAKEN", name
    assert (await copycat.Register(name="Billy", password=PASSWORD)).player.name == "Billy"


async def test_one_of_many_who_claim_a_name_at_once_gets_it(gateway, new_gateway):
    gateways = [gateway, await new_gateway()] * 3
    claims = [(await guest(each, "Ann")).Register(password=PASSWORD) for each in gateways]
    answers = await asyncio.gather(*claims, return_exceptions=True)
    assert sum(isinstance(answer, Refused) for answer in answers) == 5


async def test_a_claim_that_a_crash_left_behind_lapses_but_an_accounts_never(
    gateway, bob, monkeypatch
):
    crashed, ann = await guest(gateway, "Ann"), await guest(gateway, "Ann")
    await names.claim(gateway.store, "Ann", crashed.id)
    assert await refusal_of(ann.Register(password=PASSWORD)) == "NAME_TAKEN"
    monkeypatch.setattr(names, "now_ms", lambda: 2**42)
    assert await refusal_of(ann.Register(name="Bob", password=PASSWORD)) == "NAME_TAKEN"
    assert (await ann.Register(password=PASSWORD)).player.account


async def test_a_guest_cannot_pass_for_an_account(gateway, ann, bob):
    impostor = await guest(gateway, "ANN")
    code = await beat(bob, impostor)
    members = (await gateway.record(code)).table.members
    assert [(m.name, m.account) for m in members] == [("Bob", True), ("ANN (guest)", False)]
    assert (await bob.profile()).rivals[0].person.name == "ANN (guest)"
    assert (await bob.profile("ANN")).person.id == ann.id
    marked = impostor.Register(name="Ann (guest)", password=PASSWORD)
    assert await refusal_of(marked) == "BAD_REQUEST"


async def test_the_number_that_a_table_adds_does_not_pass_a_guest_for_an_account(gateway):
    await (await guest(gateway, "SAM 2")).Register(password=PASSWORD)
    host, *namesakes = [await guest(gateway, "Sam") for _ in range(3)]
    code = (await host.CreateGame()).code
    for namesake in namesakes:
        await namesake.JoinGame(code=code)
    members = (await gateway.record(code)).table.members
    assert [member.name for member in members] == ["Sam", "Sam 2 (guest)", "Sam 3"]


async def test_registering_twice_is_safe_and_changes_no_password(gateway, ann):
    again = await ann.Register(password=PASSWORD)
    assert again.recovery_code not in ("", ann.recovery_code)
    assert await refusal_of(ann.Register(password="another password")) == "NOT_ALLOWED"
    assert await refusal_of(ann.Register(name="Annie", password=PASSWORD)) == "NOT_ALLOWED"
    await log_in(gateway, "Ann")


@pytest.mark.parametrize("password", ["", "7 chars", "x" * 201])
async def test_a_password_of_the_wrong_length_is_refused(gateway, password):
    with pytest.raises(Refused, match="from 8 to 200"):
        await (await guest(gateway, "Ann")).Register(password=password)


async def test_a_password_is_the_same_however_its_accents_are_typed(gateway):
    await (await guest(gateway, "Ann")).Register(password="caf\u00e9 cr\u00e8me")
    assert (await log_in(gateway, "Ann", "cafe\u0301 cre\u0300me")).name == "Ann"


async def test_passwords_are_hashed_with_argon2_off_the_event_loop(gateway, monkeypatch):
    threads, normalised = [], passwords._normalised

    def noting(password):
        threads.append(threading.current_thread())
        return normalised(password)

    monkeypatch.setattr(passwords, "_normalised", noting)
    ann = await account(gateway, "Ann")
    await log_in(gateway, "Ann")
    assert len(threads) == 2 and threading.current_thread() not in threads
    stored = await everything_stored(gateway)
    assert "$argon2id$" in stored
    for secret in (PASSWORD, ann.recovery_code.replace("-", ""), ann.token.partition(".")[2]):
        assert secret not in stored


async def test_a_recovery_code_works_once_and_signs_every_device_out(gateway, ann):
    typed = {"name": "Ann", "recovery_code": ann.recovery_code.lower().replace("-", " ")}
    assert await refusal_of(gateway.call("Recover", **typed, new_password="no")) == "BAD_REQUEST"
    recovered = await gateway.call("Recover", **typed, new_password="a new password")
    assert (await gateway.call("GetPlayer", recovered)).player.id == ann.id
    assert await refusal_of(ann.GetPlayer()) == "BAD_TOKEN"
    assert await refusal_of(log_in(gateway, "Ann")) == "BAD_LOGIN"
    assert await refusal_of(gateway.call("Recover", **typed, new_password=PASSWORD)) == "BAD_LOGIN"
    await log_in(gateway, "Ann", "a new password")


async def test_changing_a_password_needs_the_old_one_and_signs_the_others_out(gateway, ann):
    other = await log_in(gateway, "Ann")
    wrong = ann.ChangePassword(password="not this one", new_password="a new password")
    assert await refusal_of(wrong) == "BAD_LOGIN"
    await ann.ChangePassword(password=PASSWORD, new_password="a new password")
    assert await refusal_of(other.GetPlayer()) == "BAD_TOKEN"
    assert len((await ann.GetAccount()).account.devices) == 1


async def test_an_export_has_all_of_the_callers_data(gateway, ann, bob):
    codes = [await beat(ann, bob, rated=True), await beat(bob, ann, private=True)]
    league_id = await new_league(bob, ann)
    await ann.SetRelation(player="Bob", relation="RELATION_MUTED")
    data = await ann.ExportData()
    assert [result.code for result in data.results] == codes[::-1]
    assert {game.table.code for game in data.games} == set(codes)
    assert [league.id for league in data.leagues] == [league_id]
    assert (data.account.muted[0].name, data.profile.ratings[0].games) == ("Bob", 1)


async def test_deleting_leaves_nothing_that_lasts_and_frees_the_name(gateway, bob, cat):
    zed = await account(gateway, "Zebedee")
    league_id = await new_league(zed, zed, bob, cat)
    played = await play_round(zed, league_id, zed, bob, cat)
    await beat(zed, bob, rated=True)
    unfinished = await deal(bob, zed, rated=True, bot_pause_ms=0)
    assert await refusal_of(zed.DeleteAccount(password="not this one")) == "BAD_LOGIN"
    await zed.DeleteAccount(password=PASSWORD)

    assert await refusal_of(zed.GetPlayer()) == "BAD_TOKEN"
    assert await refusal_of(bob.GetProfile(player=zed.id)) == "NO_SUCH_PLAYER"
    await win(unfinished, bob)
    await count_results(gateway)
    assert [each.person.name for each in (await bob.GetLeaderboard()).leaders] == ["Bob"]
    league = await bob.league(league_id)
    assert (league.organiser.id, league.standings[0].person.name) == (bob.id, "A former player")
    assert "Zebedee" not in str(await bob.GetLeagueReplay(league=league_id, code=played))
    lasting = [entry async for entry in export(gateway.store) if not hasattr(entry, "log")]
    assert "Zebedee" not in repr(lasting)
    assert (await account(gateway, "Zebedee")).id != zed.id


async def test_no_account_is_named_after_an_id_or_a_former_player(gateway, ann):
    pest = await guest(gateway, "Pest")
    for name in (ann.id, "A Former Player"):
        assert await refusal_of(pest.Register(name=name, password=PASSWORD)) == "BAD_REQUEST"


async def test_an_older_gateway_cannot_admit_an_account_and_so_make_it_expire(gateway, ann):
    assert await gateway.store.command(ann.id, "HGET", keys.GUEST + ann.id, "secret") is None


async def test_a_retry_whose_first_answer_was_lost_still_gets_a_recovery_code(gateway, ann):
    for _ in range(2):
        changed = await ann.ChangePassword(password=PASSWORD, new_password="the second")
    typed = {"name": "Ann", "recovery_code": changed.recovery_code, "new_password": "the third"}
    for _ in range(2):
        recovered = await gateway.call("Recover", **typed)
    typed = {"name": "Ann", "recovery_code": recovered.recovery_code, "new_password": "the fourth"}
    assert (await gateway.call("Recover", **typed)).player.id == ann.id


async def test_beating_someone_who_deletes_their_account_is_worth_the_same(gateway, ann, bob):
    cat, dan = await account(gateway, "Cat"), await account(gateway, "Dan")
    await beat(ann, await account(gateway, "Eve"), rated=True)
    await beat(cat, await account(gateway, "Fay"), rated=True)
    await win(await deal(bob, ann, rated=True), bob, ann)
    await ann.DeleteAccount(password=PASSWORD)
    await beat(dan, cat, rated=True)
    first, second = [(await each.GetLeaderboard()).mine.value for each in (bob, dan)]
    assert first == second
