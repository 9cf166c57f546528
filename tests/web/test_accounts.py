"""Claiming a name, moving between devices, and what other players and the operator can do."""

import itertools
import json
import re

from playwright.async_api import expect

from clueless.v1.account_pb2 import (
    GetAccountRequest,
    GetAccountResponse,
    MakeDeviceCodeRequest,
    MakeDeviceCodeResponse,
)
from clueless.v1.admin_pb2 import ListReportsRequest, ModerateRequest
from support.browsers import PHONE
from support.waiting import until

PASSWORD = "a long password"


async def keep_recovery_code(visitor):
    await expect(visitor.text("never shown again")).to_be_visible()
    code = await visitor.page.locator(".code").inner_text()
    assert code in await visitor.download("Save it as a file")
    await visitor.press("I have kept it")
    return code


async def device_code(client):
    return (await client.call(MakeDeviceCodeRequest(), MakeDeviceCodeResponse)).device_code


async def test_a_guest_claims_a_name_logs_in_elsewhere_recovers_and_deletes_it(visit):
    phone = await (await visit(PHONE)).sign_in("Cora")
    await phone.follow(re.compile("Your account"))
    await phone.press("Sign out")
    await expect(phone.dialog).to_contain_text("lose your seats")
    await phone.press("Go back")
    await phone.fill("New password", "short")
    await phone.press("Claim this name")
    await phone.is_refused("8", 400)
    await expect(phone.page.get_by_label("New password")).to_have_value("short")
    await phone.fill("New password", PASSWORD)
    await phone.press("Claim this name")
    recovery_code = await keep_recovery_code(phone)
    await expect(phone.button("Change the password")).to_be_visible()

    laptop = await visit()
    await laptop.page.goto(f"{laptop.origin}/account")
    await laptop.fill("Your name", "cora")
    await laptop.press("I have an account")
    await laptop.fill("Password", "not the password")
    await laptop.press("Log in")
    await laptop.is_refused("password", 401)
    await laptop.press("I forgot my password")
    await laptop.fill("Recovery code", recovery_code.lower())
    await laptop.fill("New password", "the second password")
    await laptop.press("Set the password")
    assert await keep_recovery_code(laptop) != recovery_code

    # Recovering signed the phone out, and it must not come back as a guest with the same name.
    await phone.page.reload()
    await phone.is_refused("signed out of your account", 401)
    await expect(phone.button("Come in")).to_have_count(0)
    await phone.fill("Password", "the second password")
    await phone.press("Log in")
    await phone.press(re.compile("Sign out Chrome on "))
    await expect(phone.button("Sign out all other devices")).to_have_count(0)
    await phone.fill("Current password", "the second password")
    await phone.fill("New password", PASSWORD)
    await phone.press("Change the password")
    await keep_recovery_code(phone)

    await phone.confirm("Sign out")
    await expect(phone.page.get_by_label("Your name")).to_have_value("Cora")
    await phone.fill("Password", PASSWORD)
    await phone.press("Log in")
    await phone.follow(re.compile("Your account"))
    account = json.loads(await phone.download("Download my data"))["account"]
    assert (account["player"]["name"], len(account["devices"])) == ("Cora", 1)
    await phone.press("Delete my data")
    await phone.fill("Password", PASSWORD)
    await phone.press("Delete for good")
    await expect(phone.button("Come in")).to_be_visible()


async def test_a_device_code_works_once_and_asks_before_replacing_a_player(visit, player):
    dora = await player("Dora")
    laptop = await (await visit()).resume_as(dora, "/account")
    await laptop.press("Add a device")
    link = await laptop.page.get_by_label("Sign-in link").input_value()
    phone = await visit(PHONE)
    await phone.page.goto(link)
    await expect(phone.button("Dora")).to_be_visible()
    assert phone.page.url == f"{phone.origin}/"

    other = await (await visit()).sign_in("Eli")
    await other.page.goto(link)
    await other.is_refused("code", 401)
    assert other.page.url == f"{other.origin}/link"
    await other.fill("Device code", await device_code(dora))
    await other.press("Use the code")
    await other.press("Stay as I am")
    await expect(other.button("Eli")).to_be_visible()

    async def has_only_her_own_devices():
        answer = await dora.call(GetAccountRequest(), GetAccountResponse)
        return len(answer.account.devices) == 2

    await until(has_only_her_own_devices)
    await other.page.goto(f"{other.origin}/link#{await device_code(dora)}")
    await expect(other.text("signed in as Eli")).to_be_visible()
    await other.press("Change player")
    await expect(other.button("Dora")).to_be_visible()


async def test_a_pest_is_reported_muted_renamed_and_banned(visit, player, client, admin):
    pest = await player("Pest")
    pest_id = (await pest.get_player()).id
    code = await client.create_game()
    await pest.join_game(code)
    await pest.send_chat(code, "Something rude")
    ann = await (await visit(PHONE)).sign_in("Ann", code)
    await ann.press("Pest")
    await ann.press("Report")
    await ann.fill("What did they do?", "Rudeness")
    await ann.press("Send the report")
    await expect(ann.dialog).to_contain_text("with 1 chat message")
    reports = admin.call("ListReports", ListReportsRequest()).reports
    [report] = [each for each in reports if each.code == code]
    assert (report.reason, report.chat[0].text) == ("Rudeness", "Something rude")

    await ann.press("Mute")
    await expect(ann.button("Unmute")).to_be_visible()
    await ann.press("Close")
    numbers = itertools.count()

    async def the_pest_goes_unheard():
        """A mute takes a moment to reach a stream that is open."""
        number = next(numbers)
        await pest.send_chat(code, f"Insult {number}.")
        await client.send_chat(code, f"Kindness {number}.")
        await expect(ann.text(f"Kindness {number}.")).to_be_visible()
        return await ann.page.get_by_text(f"Insult {number}.").count() == 0

    await until(the_pest_goes_unheard, seconds=10)
    await ann.press("More about Pest")
    await expect(ann.button("Unmute")).to_be_visible()
    await ann.press("Block")
    await expect(ann.button("Unblock")).to_be_visible()
    await ann.page.goto(f"{ann.origin}/account")
    await ann.press("Unblock Pest")
    await expect(ann.text("Nobody.")).to_be_visible()

    admin.call("Moderate", ModerateRequest(player=pest_id, rename="Polite"))
    browser = await (await visit()).resume_as(pest, name="Pest")
    await expect(browser.page.get_by_text("Your name on this server is now Polite")).to_be_visible()
    await browser.follow(f"Return to game {code}")
    await expect(browser.text("3 of 6")).to_be_visible()
    admin.call("Moderate", ModerateRequest(player=pest_id, ban="<b>Rude</b> in chat"))
    await expect(browser.text("<b>Rude</b> in chat")).to_be_visible()
    assert sum(url.endswith("/Play") for url in browser.urls) == 1
    await browser.page.goto(f"{browser.origin}/account")
    await browser.is_refused("<b>Rude</b> in chat", 403)
    admin.call("Moderate", ModerateRequest(player=pest_id, unban=True))
    await browser.press("Check again")
    await expect(browser.button("Claim this name")).to_be_visible()
