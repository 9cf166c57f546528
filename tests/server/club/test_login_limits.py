import asyncio
from collections import Counter

import pytest

from clueless_server.api.club import login_limits, passwords
from support.club import PASSWORD, log_in
from support.refusals import refusal_of

STRANGER, HOME = "192.0.2.66", "192.0.2.7"


@pytest.fixture
async def gateway(new_gateway):
    return await new_gateway(rate_limits=True)


def guess(gateway, address, name="Ann"):
    return refusal_of(log_in(gateway, name, "a wrong guess", address=address))


async def test_a_burst_of_guesses_through_many_gateways_gets_five_tries(gateway, new_gateway, ann):
    gateways = [gateway, await new_gateway(rate_limits=True)] * 6
    reasons = await asyncio.gather(*(guess(each, STRANGER) for each in gateways))
    assert Counter(reasons) == {"BAD_LOGIN": 5, "LIMIT_REACHED": 7}
    assert await refusal_of(log_in(gateway, "Ann", address=STRANGER)) == "LIMIT_REACHED"
    assert (await log_in(gateway, "Ann", address=HOME)).id == ann.id


async def test_guesses_from_many_addresses_get_one_try_each_and_lock_nobody_out(
    gateway, ann, monkeypatch
):
    monkeypatch.setattr(login_limits, "ON_AN_ACCOUNT", 3)
    for number in range(4):
        assert await guess(gateway, f"198.51.100.{number}") == "BAD_LOGIN"
    assert [await guess(gateway, STRANGER) for _ in range(2)] == ["BAD_LOGIN", "LIMIT_REACHED"]
    for _ in range(3):
        assert (await log_in(gateway, "Ann", address=HOME)).id == ann.id


async def test_an_owner_who_shares_a_guessers_network_still_has_their_codes(gateway, ann):
    for _ in range(6):
        await guess(gateway, HOME)
    code = (await ann.MakeDeviceCode()).device_code
    assert (await gateway.call("UseDeviceCode", device_code=code, address=HOME)).token
    typed = {"name": "Ann", "recovery_code": ann.recovery_code, "new_password": PASSWORD}
    assert (await gateway.call("Recover", **typed, address=HOME)).token


async def test_one_address_cannot_try_many_names_or_codes(gateway, monkeypatch):
    monkeypatch.setattr(login_limits, "FROM_AN_ADDRESS", 2)
    reasons = [await guess(gateway, STRANGER, name) for name in ("Ann", "Bob", "Cat")]
    assert reasons == ["BAD_LOGIN", "BAD_LOGIN", "LIMIT_REACHED"]
    code = gateway.call("UseDeviceCode", device_code="CCCC", address=STRANGER)
    assert await refusal_of(code) == "LIMIT_REACHED"


async def test_a_borrowed_device_cannot_guess_the_password_either(gateway, ann):
    tries = [await refusal_of(ann.DeleteAccount(password=f"guess {n}")) for n in range(6)]
    assert tries == ["BAD_LOGIN"] * 5 + ["LIMIT_REACHED"]


async def test_one_address_cannot_keep_the_others_from_the_hashing_thread(gateway, monkeypatch):
    monkeypatch.setattr(passwords, "MAX_WAITING", 3)
    monkeypatch.setattr(passwords, "MAX_WAITING_AN_ADDRESS", 2)
    hashing = passwords.Passwords()
    calls = (hashing.hash(address, PASSWORD) for address in (*[STRANGER] * 3, HOME))
    answers = await asyncio.gather(*calls, return_exceptions=True)
    assert [isinstance(each, str) for each in answers] == [True, True, False, True]


async def test_a_network_that_has_used_its_storage_quota_can_still_log_in(gateway, ann, bob):
    gateway.services.quota.charge_games(HOME, 10_000)
    assert await refusal_of(ann.CreateGame(address=HOME)) == "LIMIT_REACHED"
    assert (await log_in(gateway, "Ann", address=HOME)).id == ann.id
    assert (await ann.SetRelation(player="Bob", relation=2, address=HOME)).person.id == bob.id
