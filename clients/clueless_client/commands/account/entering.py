"""Makes an account, changes its password, and signs this device in."""

import contextlib
import shlex
from dataclasses import replace

from google.protobuf.message import Message

from clueless.refusal import Refused
from clueless.v1 import account_pb2 as pb
from clueless_client.commands.account.secrets import read_secret
from clueless_client.commands.shared.queries import ask_server
from clueless_client.commands.shared.running import notify, run, say_either
from clueless_client.connection.choosing import name_in_use, needs_name
from clueless_client.connection.connecting import open_client, profile_key, remember_server
from clueless_client.connection.links import Link, is_link, server_behind
from clueless_client.connection.options import ConnectOptions
from clueless_client.connection.profile import Profile, same_name
from clueless_client.connection.session import Session
from clueless_client.connection.sign_ins import (
    device_label,
    name_to_save,
    saved_sign_ins,
    sign_in_of,
    take_name,
)
from clueless_client.presenter.text import clean
from clueless_client.problem import Problem

_Entered = pb.LogInResponse | pb.RecoverResponse | pb.UseDeviceCodeResponse


def register(options: ConnectOptions, name: str, as_json: bool) -> None:
    if needs_name(options):
        if not name:
            raise Problem("Say which name to claim: clueless account register NAME")
        options = replace(options, name=name)
    password = read_secret("new password", _account_name(options, name), twice=True)

    async def ask(session: Session) -> None:
        request = pb.RegisterRequest(name=name, password=password)
        answer = await session.client.call(request, pb.RegisterResponse)
        said = f"{clean(answer.player.name)} is now your account at {session.client.address}."
        # The code comes first, since it is lost for good if the profile cannot be saved.
        say_either(answer, f"{said}\n{_about_recovery(answer.recovery_code)}", as_json)
        with session.profile.edit() as saved:
            account = sign_in_of(session.name, answer.player, session.client.token)
            saved.keep_guest(session.server, account)

    ask_server(options, ask)


def change_password(options: ConnectOptions, as_json: bool) -> None:
    password = read_secret("current password", _account_name(options, ""))
    new_password = read_secret("new password", twice=True)

    async def ask(session: Session) -> None:
        request = pb.ChangePasswordRequest(password=password, new_password=new_password)
        answer = await session.client.call(request, pb.ChangePasswordResponse)
        said = "Your password is changed, and your other devices are signed out."
        say_either(answer, f"{said}\n{_about_recovery(answer.recovery_code)}", as_json)

    ask_server(options, ask, new_guest=False)


def log_in(options: ConnectOptions, name: str, as_json: bool) -> None:
    name = _account_name(options, name)
    password = read_secret("password", name)
    request = pb.LogInRequest(name=name, password=password, device=device_label())
    run(_enter(options, request, pb.LogInResponse, as_json))


def recover(options: ConnectOptions, name: str, as_json: bool) -> None:
    name = _account_name(options, name)
    request = pb.RecoverRequest(
        name=name,
        recovery_code=read_secret("recovery code", name),
        new_password=read_secret("new password", twice=True),
        device=device_label(),
    )
    run(_enter(options, request, pb.RecoverResponse, as_json))


def redeem(options: ConnectOptions, typed: str, as_json: bool) -> None:
    code = typed or read_secret("code from the other device")
    if is_link(code):
        link = _read_link(code)
        options, code = run(server_behind(options, link)), link.fragment
    request = pb.UseDeviceCodeRequest(device_code=code, device=device_label())
    run(_enter(options, request, pb.UseDeviceCodeResponse, as_json))


def _read_link(typed: str) -> Link:
    with contextlib.suppress(ValueError):
        if (link := Link.parse(typed)).path.lower() == "/link" and link.fragment:
            return link
    raise Problem("That is neither a code nor a link from `clueless account link`.")


def _account_name(options: ConnectOptions, given: str) -> str:
    """Without a given name, it is what the server last called the player."""
    if given:
        return given
    saved = Profile(options.profile).read()
    name = name_in_use(options.name, saved)
    if known := saved_sign_ins(saved, profile_key(options, saved), name):
        return known[0].known_as or known[0].name
    if needs_name(options):
        raise Problem("Say whose account it is, as in: clueless account login NAME")
    return name


async def _enter(
    options: ConnectOptions, request: Message, kind: type[_Entered], as_json: bool
) -> None:
    """Sends a request that is answered with a token, and makes that this device's sign-in."""
    async with open_client(options, notify) as (client, server, _):
        answer: _Entered = await client.call(request, kind)
        player, token = answer.player, answer.token
        with Profile(options.profile).edit() as saved:
            name = name_to_save(saved, server, player, options.name)
            former_default = saved.name
            earlier = [g for g in saved_sign_ins(saved, server, name) if g.player_id == player.id]
            moved = take_name(saved, server, sign_in_of(name, player, token))
            saved.name = (saved.name if options.name else "") or name
            remember_server(saved, server, options)
        for replaced in earlier:
            # Otherwise this computer would be in the list of devices twice.
            with contextlib.suppress(Refused):
                await client.guest(replaced.token).call(pb.SignOutRequest(), pb.SignOutResponse)
        said = f"You are signed in as {clean(player.name)} at {client.address}."
    if isinstance(answer, pb.RecoverResponse):
        said += f" Your other devices are signed out.\n{_about_recovery(answer.recovery_code)}"
    say_either(answer, said, as_json, leaving_out="token")
    if moved:
        who = f"The {'account' if moved.account else 'guest'} {clean(moved.known_as)}"
        notify(f"{who}, who had this name here, is kept with their games: use {_flag(moved.name)}.")
    if not same_name(saved.name, name):
        notify(f"To play as {clean(player.name)}, use {_flag(name)}.")
    elif former_default and not same_name(former_default, name):
        former = clean(former_default)
        notify(
            f"That is now your usual name. {former} and their games are kept: use {_flag(former)}."
        )


def _flag(name: str) -> str:
    return f"--name {shlex.quote(clean(name))}"


def _about_recovery(code: str) -> str:
    return (
        f"\n  Recovery code: {clean(code)}\n\n"
        "Write it down now: it is never shown again, and it replaces any earlier one.\n"
        "There is no e-mail, so only this code can reset a forgotten password."
    )
