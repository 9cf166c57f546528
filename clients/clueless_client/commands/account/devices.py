"""Shows a player and their devices, links one more, and signs them out."""

from collections.abc import Sequence

from clueless.v1 import account_pb2 as pb
from clueless_client.commands.shared.asking import confirm
from clueless_client.commands.shared.queries import ask_server
from clueless_client.commands.shared.running import notify, run, say, say_either, say_json
from clueless_client.connection.connecting import SignedOut, connect
from clueless_client.connection.options import ConnectOptions
from clueless_client.connection.profile import Profile
from clueless_client.connection.session import Session
from clueless_client.connection.sign_ins import forget
from clueless_client.plain.terminal import Terminal
from clueless_client.presenter.columns import columns
from clueless_client.presenter.moderation import get_account
from clueless_client.presenter.text import clean, counted, day, duration, listed
from clueless_client.problem import Problem

_LINES_AFTER_QR_CODE = 7


def show(options: ConnectOptions, as_json: bool) -> None:
    async def ask(session: Session) -> None:
        account = await get_account(session.client)
        me, kind = account.player, "an account" if account.player.account else "a guest"
        lines = [
            f"{clean(me.name)}: {kind} at {session.client.address}, with the id {clean(me.id)}.",
            f"Signed in on {counted(len(account.devices), 'device')}.",
        ]
        for label, people in (("Muted", account.muted), ("Blocked", account.blocked)):
            lines += [f"{label}: {listed(clean(each.name) for each in people)}."] if people else []
        if not me.account:
            lines.append("To keep your name and play rated games: clueless account register")
        say_either(account, "\n".join(lines), as_json)

    ask_server(options, ask, new_guest=False)


def list_devices(options: ConnectOptions, as_json: bool) -> None:
    account = read_account(options)
    rows: list[Sequence[object]] = [("Id", "Signed in", "Device")]
    for each in account.devices:
        label = (each.label or "Unnamed") + (" (this one)" if each.current else "")
        rows.append((each.id, day(each.since_ms) if each.since_ms else "long ago", label))
    say_either(account, "\n".join(columns(rows)), as_json)


def read_account(options: ConnectOptions) -> pb.Account:
    return ask_server(options, lambda session: get_account(session.client), new_guest=False)


def link(options: ConnectOptions, as_json: bool) -> None:
    async def ask(session: Session) -> None:
        made = await session.client.call(pb.MakeDeviceCodeRequest(), pb.MakeDeviceCodeResponse)
        await session.find_page()
        code = made.device_code
        address = f"{session.page}/link#{code}" if session.page else ""
        if as_json:
            say_json({"device_code": code, "seconds": made.seconds, "link": address})
            return
        if address and session.profile.read().pictures:
            Terminal().draw_qr_code(address, lines_after=_LINES_AFTER_QR_CODE)
        say(f"Code: {code}")
        say(f"It works once, within {duration(made.seconds)}. Whoever uses it can play as you.")
        if address:
            say(f"In a browser: {address}")
        say(f"In a terminal: {session.command_for_others('account', 'redeem', code)}")
        if session.private:
            notify("This is your private server, which other devices reach only during --lan.")

    ask_server(options, ask, new_guest=False)


def sign_out(options: ConnectOptions, device: str, others: bool, as_json: bool) -> None:
    if bool(device) == others:
        raise Problem("Give either an id from `clueless account devices`, or --others.")

    async def ask(session: Session) -> None:
        before = (await get_account(session.client)).devices
        if any(each.current and each.id == device for each in before):
            raise Problem("That is this device. To sign it out, run `clueless account logout`.")
        request = pb.SignOutRequest(device_id=device, others=others)
        await session.client.call(request, pb.SignOutResponse)
        account = await get_account(session.client)
        ended = {each.id for each in before} - {each.id for each in account.devices}
        say_either(account, f"You have signed out {counted(len(ended), 'device')}.", as_json)

    ask_server(options, ask, new_guest=False)


def log_out(options: ConnectOptions, forgetting: bool, yes: bool, as_json: bool) -> None:
    account = run(_account_to_leave(options, forgetting))
    if account is None:
        say_either(pb.SignOutResponse(), "You were signed out already.", as_json)
        return
    me = account.player
    if not me.account and len(account.devices) == 1:
        confirm(
            f"{clean(me.name)} is a guest, who cannot log in again, so their seats and their "
            f"record of {counted(me.games, 'game')} would be lost. `clueless account register` "
            "keeps them.",
            yes=yes,
        )

    async def ask(session: Session) -> None:
        answer = await session.client.call(pb.SignOutRequest(), pb.SignOutResponse)
        if forgetting or not session.player.account:
            with session.profile.edit() as saved:
                forget(saved, session.server, session.name, me.id)
        say_either(answer, f"{clean(me.name)} is signed out on this device.", as_json)

    ask_server(options, ask, new_guest=False)


async def _account_to_leave(options: ConnectOptions, forgetting: bool) -> pb.Account | None:
    try:
        async with connect(options, notify, new_guest=False) as session:
            return await get_account(session.client)
    except SignedOut as out:
        if forgetting:
            with Profile(options.profile).edit() as saved:
                forget(saved, out.server, out.account.name, out.account.player_id)
        return None
