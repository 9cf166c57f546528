import asyncio

from clueless.refusal import Refused
from clueless_server.store import keys
from clueless_server.store.players import names, tokens
from support.club import PASSWORD, Player, guest, hear_of_changes, log_in
from support.refusals import refusal_of


async def use(gateway, code, **fields):
    return Player(gateway, await gateway.call("UseDeviceCode", device_code=code, **fields))


async def test_a_code_carries_a_guest_to_another_device_once(gateway, new_gateway):
    ann, other = await guest(gateway, "Ann", device="Laptop"), await new_gateway()
    await ann.through(other).GetPlayer()
    made = await ann.MakeDeviceCode()
    name = tokens.hashed(made.device_code.replace("-", ""))
    assert 0 < await gateway.store.command(name, "TTL", keys.DEVICE_CODE + name) <= made.seconds
    uses = [use(each, made.device_code.lower(), device="Phone") for each in (gateway, other) * 2]
    answers = await asyncio.gather(*uses, return_exceptions=True)
    [phone] = (answer for answer in answers if not isinstance(answer, Refused))
    for each in (gateway, other):
        devices = (await phone.through(each).GetAccount()).account.devices
        assert [(d.label, d.current) for d in devices] == [("Laptop", False), ("Phone", True)]


async def test_a_code_dies_with_the_device_that_made_it(gateway, ann):
    borrowed = await log_in(gateway, "Ann")
    code = (await borrowed.MakeDeviceCode()).device_code
    await ann.SignOut(others=True)
    assert await refusal_of(use(gateway, code)) == "BAD_LOGIN"
    assert await refusal_of(use(gateway, "")) == "BAD_LOGIN"


async def test_signing_a_device_out_ends_its_streams_on_every_gateway(
    gateway, new_gateway, ann, follow
):
    other, code = await new_gateway(), await gateway.new_lobby(ann)
    phone = await log_in(other, "Ann")
    lost, kept = await follow(phone, code), await follow(ann.through(other), code)
    await ann.SignOut(device_id=(await ann.GetAccount()).account.devices[1].id)
    await hear_of_changes(other)
    assert await refusal_of(lost) == "BAD_TOKEN"
    assert await refusal_of(phone.GetPlayer()) == "BAD_TOKEN"
    assert not kept.done()
    await ann.SignOut()
    assert await refusal_of(ann.GetPlayer()) == "BAD_TOKEN"
    assert await gateway.store.command(ann.id, "HGET", keys.GUEST + ann.id, "secret") is None


async def test_nobody_can_see_or_sign_out_anothers_devices(gateway, ann, bob):
    [device] = (await ann.GetAccount()).account.devices
    assert await refusal_of(bob.SignOut(device_id=device.id)) == "BAD_REQUEST"
    seen = [await bob.GetAccount(), await bob.ExportData(), await bob.profile("Ann")]
    assert device.id not in str(seen)
    bob.token = f"{ann.id}.{bob.token.partition('.')[2]}"
    for call in (
        bob.GetAccount,
        bob.ExportData,
        bob.MakeDeviceCode,
        bob.SignOut,
        bob.DeleteAccount,
    ):
        assert await refusal_of(call()) == "BAD_TOKEN"
    assert (await ann.GetAccount()).account.devices == [device]


async def test_one_device_too_many_signs_the_oldest_out(gateway, ann, monkeypatch):
    monkeypatch.setattr(tokens, "MAX_DEVICES", 2)
    second, _ = await log_in(gateway, "Ann"), await log_in(gateway, "Ann")
    assert await refusal_of(ann.GetPlayer()) == "BAD_TOKEN"
    assert len((await second.GetAccount()).account.devices) == 2


async def test_a_gateway_that_has_missed_changes_forgets_everyone(gateway, new_gateway, ann):
    elsewhere = ann.through(await new_gateway())
    await elsewhere.GetPlayer()
    await ann.SignOut()
    await gateway.store.command(keys.CLUB, "DEL", keys.CHANGED)
    await hear_of_changes(elsewhere.gateway)
    assert await refusal_of(elsewhere.GetPlayer()) == "BAD_TOKEN"


async def test_a_device_that_has_just_been_signed_out_can_change_nothing(gateway, new_gateway):
    ann = await guest(gateway, "Ann")
    phone = await use(await new_gateway(), (await ann.MakeDeviceCode()).device_code)
    for late in (lambda: phone.SignOut(others=True), lambda: phone.Register(password=PASSWORD)):
        phone.token = (await use(gateway, (await ann.MakeDeviceCode()).device_code)).token
        await phone.GetPlayer()
        await ann.SignOut(others=True)
        assert await refusal_of(late()) == "BAD_TOKEN"
    assert not (await ann.GetPlayer()).player.account
    assert await names.claimed(gateway.store, ["Ann"]) == set()
