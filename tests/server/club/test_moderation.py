from functools import partial

import pytest

from clueless.refusal import Refused
from clueless.v1.record_pb2 import RELATION_BLOCKED, RELATION_MUTED
from clueless_server.store.club import moderation
from support.club import ADMIN, PASSWORD, account, beat, deal, guest, hear_of_changes, log_in, win
from support.refusals import refusal_of
from support.waiting import until


@pytest.fixture
def admin(gateway):
    return lambda method, **fields: gateway.call(method, ADMIN, **fields)


def chat_in(updates):
    return [e.chat.text for update in updates for e in update.events if e.HasField("chat")]


async def heard(stream, seq):
    def updates():
        return [news.update for news in stream.news if news.HasField("update")]

    await until(lambda: updates()[-1].seq >= seq)
    assert [update.seq for update in updates()] == list(range(1, len(updates()) + 1))
    return chat_in(updates())


@pytest.mark.parametrize("relation", [RELATION_MUTED, RELATION_BLOCKED])
async def test_a_muted_players_chat_is_never_sent(gateway, new_gateway, ann, bob, follow, relation):
    code, other = await deal(ann, bob), await new_gateway()
    open_before = await follow(ann.through(other), code)
    await ann.SetRelation(player=bob.id, relation=relation)
    await hear_of_changes(other)
    await bob.SendChat(code=code, text="rude")
    seq = (await ann.SendChat(code=code, text="polite")).seq
    for stream in (open_before, await follow(ann, code)):
        assert await heard(stream, seq) == ["polite"]
    assert await heard(await follow(bob, code), seq) == ["rude", "polite"]
    await win(code, ann, bob)
    assert chat_in((await ann.GetReplay(code=code)).replay.updates) == ["polite"]
    assert (await ann.profile("Bob")).relation == relation
    assert not (await bob.profile("Ann")).relation
    await ann.SetRelation(player="Bob")
    assert chat_in((await ann.GetReplay(code=code)).replay.updates) == ["rude", "polite"]


async def test_someone_who_has_gone_can_be_unmuted_and_oneself_never_muted(gateway, ann):
    pest = await guest(gateway, "Pest")
    mute = partial(ann.SetRelation, relation=RELATION_MUTED)
    assert await refusal_of(mute(player="Ann")) == "BAD_REQUEST"
    assert await refusal_of(mute(player="Nobody")) == "NO_SUCH_PLAYER"
    await mute(player=pest.id)
    await pest.DeleteAccount()
    await ann.SetRelation(player=pest.id)
    assert not (await ann.GetAccount()).account.muted


async def test_a_report_has_the_chat_that_the_server_stored(gateway, ann, bob, cat, admin):
    code = await deal(ann, bob, no_spectators=True)
    await bob.SendChat(code=code, text="rude")
    for number in range(40):
        await ann.SendChat(code=code, text=f"reply {number}")
    for _ in range(2):
        await ann.Report(player="Bob", reason="Was rude.", code=code.lower())
    assert await refusal_of(cat.Report(player="Bob", reason="Spying.", code=code)) == "NOT_SEATED"
    [report] = (await admin("ListReports")).reports
    assert (report.reporter.name, report.reported.id, report.reason) == ("Ann", bob.id, "Was rude.")
    assert [message.text for message in report.chat[:2]] == ["rude", "reply 0"]
    await admin("CloseReport", id=report.id)
    assert await refusal_of(admin("CloseReport", id=report.id)) == "BAD_REQUEST"


async def test_open_reports_are_bounded(ann, bob, monkeypatch):
    monkeypatch.setattr(moderation, "MAX_OPEN_REPORTS", 1)
    await ann.Report(player="Bob", reason="His name.")
    assert await refusal_of(bob.Report(player="Ann", reason="Hers.")) == "LIMIT_REACHED"


async def test_a_ban_ends_calls_streams_seats_and_logins_on_every_gateway(
    gateway, new_gateway, ann, bob, admin, follow
):
    await beat(bob, ann, rated=True)
    recovery = {"name": "Bob", "recovery_code": bob.recovery_code, "new_password": PASSWORD}
    code, bob = await gateway.new_lobby(ann, bob), bob.through(await new_gateway())
    stream, device_code = await follow(bob, code), (await bob.MakeDeviceCode()).device_code
    status = (await admin("Moderate", player="Bob", ban="Spam")).player
    await hear_of_changes(bob.gateway)
    with pytest.raises(Refused, match="banned from this server: Spam"):
        await stream
    calls = [
        bob.GetPlayer(),
        bob.DeleteAccount(password=PASSWORD),
        log_in(gateway, "Bob"),
        gateway.call("UseDeviceCode", device_code=device_code),
        gateway.call("Recover", **recovery),
    ]
    assert {await refusal_of(call) for call in calls} == {"BANNED"}
    assert (status.ban, status.games) == ("Spam", [])
    assert [m.name for m in (await gateway.record(code)).table.members] == ["Ann"]
    assert (await ann.GetLeaderboard()).mine.rank == 1
    await admin("Moderate", player=bob.id, unban=True)
    assert (await bob.GetLeaderboard()).mine.rank == 1


async def test_a_ban_needs_no_reason(gateway, admin):
    pest = await guest(gateway, "Pest")
    await admin("Moderate", player=pest.id, ban="")
    assert await refusal_of(pest.GetPlayer()) == "BANNED"


async def test_a_new_name_shows_everywhere_and_frees_the_old(gateway, ann, bob, admin):
    await beat(ann, bob, rated=True)
    assert await refusal_of(admin("Moderate", player="Ann", rename="B0b")) == "NAME_TAKEN"
    await admin("Moderate", player="Ann", rename="Anna")
    assert (await ann.GetPlayer()).player.name == "Anna"
    assert (await bob.GetLeaderboard()).leaders[0].person.name == "Anna"
    assert (await log_in(gateway, "Anna")).id == ann.id != (await account(gateway, "Ann")).id


async def test_revoked_tokens_stop_working_and_the_password_does_not(gateway, ann, admin):
    assert (await admin("Moderate", player="Ann", revoke=True)).player.devices == 0
    assert await refusal_of(ann.GetPlayer()) == "BAD_TOKEN"
    assert (await log_in(gateway, "Ann")).id == ann.id


async def test_players_are_found_by_name_id_or_game(gateway, ann, bob, admin):
    joanna = await guest(gateway, "Joanna")
    code = await gateway.new_lobby(bob, joanna)

    async def found(text):
        return [each.person.name for each in (await admin("FindPlayers", text=text)).players]

    assert await found("ann") == ["Ann", "Joanna"]
    assert await found(joanna.id) == ["Joanna"]
    assert await found(code) == ["Bob", "Joanna"]


async def test_what_an_operator_does_is_logged_and_no_player_can_do_it(gateway, ann, bob, admin):
    for method in gateway.services.admin.descriptor.methods_by_name:
        assert await refusal_of(gateway.call(method, ann)) == "BAD_TOKEN"
    assert await refusal_of(admin("Moderate", player="Bob", unban=False)) == "BAD_REQUEST"
    code = await deal(ann, bob)
    await admin("CallOffGame", code=code)
    await admin("Moderate", player="Bob", ban="Spam")
    await admin("Moderate", player="Bob", rename="Rob")
    assert [(a.action, a.target, a.detail) for a in (await admin("GetAdminLog")).actions] == [
        ("end", code, ""),
        ("ban", bob.id, "Spam"),
        ("rename", bob.id, "Bob to Rob"),
    ]
