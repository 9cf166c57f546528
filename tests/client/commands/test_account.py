import json
import os
import re
import subprocess

import pytest

from support.devices import PASSWORD, unique


def who(device, *words):
    return device.json("account", *words)["player"]["id"]


def test_a_guest_registers_under_another_name_and_keeps_their_seat(device):
    ann, name = device().as_guest("Ann"), unique("Annabel")
    code = re.search(r"^Game (\w+)", ann("host").stdout)[1]
    shown = ann("account", "register", name, typed=f"{PASSWORD}\r\n").stdout
    assert re.search(r"^  Recovery code: [\w-]{20,}$", shown, re.M)
    assert who(ann) == who(ann, "--name", name) == ann.id
    assert f"  clueless resume {code}\n" in ann("resume").stdout
    assert PASSWORD not in ann.profile.read_text()

    laptop = device()
    laptop("identity", "import", typed=ann("identity", "export", "--name", name).stdout)
    assert who(laptop) == ann.id


def test_a_profile_from_before_accounts_learns_that_its_guest_is_one(device):
    ann, laptop = device().as_account("Ann"), device()
    guest = {"name": "Ann", "player_id": ann.id, "token": ann.token}
    old = {"format": 1, "name": "Ann", "servers": {ann.server.address: {"guests": [guest]}}}
    laptop.profile.parent.mkdir(parents=True)
    laptop.profile.write_text(json.dumps(old))
    assert who(laptop) == ann.id
    ann("account", "logout")
    assert f"{ann.name} is signed out" in laptop.fails("games")


def test_a_signed_out_account_is_told_to_log_in_and_never_becomes_a_guest(device):
    ann = device().as_account("Ann")
    ann("account", "logout")
    before = ann.profile.read_text()
    for command in ("stats", "games", "host", "account"):
        assert "Log in with `clueless account login`" in ann.fails(command)
    assert ann.profile.read_text() == before
    assert "No account has" in ann.fails("account", "login", typed="a wrong one")
    assert list(ann.json("account", "login", typed=PASSWORD)) == ["player"]
    assert who(ann) == ann.id

    ann("account", "logout")
    ann("account", "logout", "--forget")
    assert ann.json("profile")["person"]["account"] is False


def test_logging_in_over_a_guest_keeps_the_guest_and_their_game(device):
    ann = device().as_account("Ann")
    laptop = device().as_guest(ann.name)
    code = re.search(r"^Game (\w+)", laptop("host").stdout)[1]
    told = laptop("account", "login", typed=PASSWORD).stderr
    assert f"--name '{ann.name} (guest)'" in told
    assert who(laptop) == ann.id
    assert who(laptop, "--name", f"{ann.name} (guest)") == laptop.id
    assert f"Game {code}" in laptop("resume", code, "--name", f"{ann.name} (guest)").stdout


def test_logging_in_under_another_name_says_how_to_be_the_guest_again(device):
    ann, laptop = device().as_account("Ann"), device().as_guest("Bob")
    assert "--name Bob" in laptop("account", "login", ann.name.upper(), typed=PASSWORD).stderr
    assert (who(laptop), who(laptop, "--name", "Bob")) == (ann.id, laptop.id)
    laptop("account", "login", typed=PASSWORD)
    assert len(ann.json("account", "devices")["devices"]) == 2


def test_a_guest_is_warned_before_their_last_device_logs_out(device):
    ann = device().as_guest("Ann")
    assert re.search("would be lost.*--yes", ann.fails("account", "logout"))
    assert who(ann) == ann.id
    ann("account", "logout", "--yes")
    assert "Ann is not signed in" in ann.fails("account")


def test_a_code_or_its_link_signs_another_device_in_once(device, server):
    ann, laptop, phone = device().as_guest("Ann"), device(), device()
    made = ann.json("account", "link")
    assert made["link"] == f"{server.web_url}/link#{made['device_code']}"
    del laptop.env["CLUELESS_SERVER"]
    laptop("account", "redeem", made["link"])
    assert who(laptop) == ann.id
    assert "used or too old" in phone.fails("account", "redeem", made["device_code"])

    code = re.search(r"^Code: (\S+)", ann("account", "link").stdout, re.M)[1]
    phone("account", "redeem", typed=code.lower())
    mine, second, _ = ann.json("account", "devices")["devices"]
    assert re.search(
        rf"{mine['id']} .* Terminal on .*\(this one\)", ann("account", "devices").stdout
    )
    assert "account logout" in ann.fails("account", "sign-out", mine["id"])
    assert "1 device" in ann("account", "sign-out", second["id"]).stdout
    assert "not signed in" in laptop.fails("account")
    assert who(phone) == ann.id
    assert ann.json("account", "sign-out", "--others")["devices"] == [mine]


def test_a_password_is_changed_and_recovered(device):
    ann, laptop = device().as_account("Ann"), device()
    code = ann.json("account", "password", typed=f"{PASSWORD}\n a new one \n")["recovery_code"]
    laptop("account", "login", ann.name, typed=" a new one \n")
    recover = ("account", "recover", ann.name)
    assert "No account has" in laptop.fails(*recover, typed=f"{ann.recovery_code}\nthe third\n")
    assert "Recovery code: " in laptop(*recover, typed=f"{code}\nthe third\n").stdout
    assert who(laptop) == ann.id
    assert "signed out" in ann.fails("account")


def test_data_is_exported_and_deleted(device, tmp_path):
    ann = device().as_account("Ann")
    ann("account", "export", "-o", tmp_path / "me.json")
    exported = json.loads((tmp_path / "me.json").read_text())
    assert exported == ann.json("account", "export")
    assert exported["account"]["player"]["name"] == ann.name
    assert "not your password" in ann.fails("account", "delete", typed="a wrong one")
    ann("account", "delete", typed=PASSWORD)
    assert ann.id not in ann.profile.read_text()
    assert "No account has" in ann.fails("account", "login", ann.name, typed=PASSWORD)


@pytest.mark.parametrize(("again", "status"), [(PASSWORD, 0), ("a slip", 1)])
def test_a_terminal_asks_twice_for_a_new_password_and_does_not_show_it(device, again, status):
    ours, theirs = os.openpty()
    ann, shown = device(), b""
    command = ann.command("account", "register", unique("Ann"))
    streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    with subprocess.Popen(command, env=ann.env, start_new_session=True, **streams) as process:
        last = b"Recovery code" if status == 0 else b"differ"
        for awaited, typed in ((b"New password", PASSWORD), (b"again: ", again), (last, "")):
            while awaited not in shown:
                shown += os.read(ours, 4096)
            os.write(ours, f"{typed}\n".encode())
    os.close(ours)
    os.close(theirs)
    assert process.returncode == status
    assert PASSWORD.encode() not in shown


@pytest.mark.parametrize(
    ("words", "typed", "complaint"),
    [
        ("register", PASSWORD, "which name"),
        ("register Ann", "", "no line with the new password"),
        ("register Ann --password hunter2", "", "the server's password"),
        ("register Ann", "short", "8 to 200"),
        ("register Ann", "x" * 5000, "too long"),
        ("register Ann", b"\xff" * 9, "not UTF-8"),
        ("login", PASSWORD, "whose account"),
        ("redeem http://localhost/g/CCCCCC", "", "neither a code nor a link"),
        ("sign-out", "", "either an id"),
        ("delete", "", "not signed in"),
    ],
    ids=lambda each: repr(each)[:30],
)
def test_a_mistake_gets_one_line_that_names_it(device, words, typed, complaint):
    [line] = device().fails("account", *words.split(), typed=typed).splitlines()
    assert complaint in line
