"""The calls that make an account, change its password, or sign a device in or out."""

import hmac

from clueless.refusal import Refused
from clueless.table.codes import as_stored, in_groups, new_code
from clueless.table.text import read_name
from clueless.v1 import account_pb2 as pb
from clueless.v1 import refusal_pb2 as why
from clueless.v1.stored_club_pb2 import PlayerRecord
from clueless_server.api.auth import Caller, require_not_banned
from clueless_server.api.club.login_limits import LoginLimits
from clueless_server.api.club.passwords import Passwords
from clueless_server.api.club.people import People
from clueless_server.api.limits import Limits
from clueless_server.api.players import describe_player, device_id, read_device_label
from clueless_server.store.connection import Store
from clueless_server.store.players import device_codes, names, tokens
from clueless_server.store.players.cache import Identity
from clueless_server.store.players.records import is_account, read_player

RECOVERY_LENGTH = 24


class Logins:
    def __init__(self, store: Store, people: People, limits: Limits) -> None:
        self._store = store
        self._people = people
        self._limits = limits
        self._attempts = LoginLimits(store, enforced=limits.enforced)
        self._passwords = Passwords()

    async def register(self, caller: Caller, request: pb.RegisterRequest) -> pb.RegisterResponse:
        self._limits.sign_ins.spend(caller.address)
        seen = await self._people.read(caller.id)
        name = read_name(request.name or seen.name)
        # A retry gets a new recovery code, since the first was never seen.
        if is_account(seen) and not (
            name == seen.name and await self._is_password(caller, seen, request.password)
        ):
            raise Refused(why.REASON_NOT_ALLOWED, "You already have an account.")
        password, code = await self._new_secrets(caller, request.password)

        def register(record: PlayerRecord) -> None:
            _require_signed_in(record, caller)
            _set_password(record, seen, password, code)

        record = await self._people.change_and_claim(caller.id, name, register)
        player = await describe_player(self._store, Identity.of(record))
        return pb.RegisterResponse(player=player, recovery_code=in_groups(code))

    async def log_in(self, caller: Caller, request: pb.LogInRequest) -> pb.LogInResponse:
        label = read_device_label(request.device)
        seen = await names.find_account(self._store, read_name(request.name))
        self._limits.sign_ins.spend(caller.address)
        if not (await self._is_password(caller, seen, request.password) and seen):
            raise Refused(why.REASON_BAD_LOGIN, "No account has that name and password.")
        token, device = tokens.new_token(seen.id, label)

        def sign_in(record: PlayerRecord) -> None:
            _require_unchanged(record, seen)
            tokens.add_device(record, device)

        record = await self._people.change(seen.id, sign_in)
        player = await describe_player(self._store, Identity.of(record))
        return pb.LogInResponse(token=token, player=player)

    async def recover(self, caller: Caller, request: pb.RecoverRequest) -> pb.RecoverResponse:
        label = read_device_label(request.device)
        seen = await names.find_account(self._store, read_name(request.name))
        # The code cannot be guessed, so it works even while the account's password is limited.
        offered = tokens.hashed(as_stored(request.recovery_code))
        self._limits.sign_ins.spend(caller.address)
        is_code = seen is not None and hmac.compare_digest(seen.recovery, offered)
        # A retry finds the code used, and the new password already set.
        if not (seen and (is_code or await self._is_password(caller, seen, request.new_password))):
            raise Refused(why.REASON_BAD_LOGIN, "No account has that name and recovery code.")
        password, code = await self._new_secrets(caller, request.new_password)
        token, device = tokens.new_token(seen.id, label)

        def recover(record: PlayerRecord) -> None:
            _set_password(record, seen, password, code)
            del record.devices[:]
            tokens.add_device(record, device)

        record = await self._people.change(seen.id, recover)
        player = await describe_player(self._store, Identity.of(record))
        return pb.RecoverResponse(token=token, player=player, recovery_code=in_groups(code))

    async def change_password(
        self, caller: Caller, request: pb.ChangePasswordRequest
    ) -> pb.ChangePasswordResponse:
        self._limits.sign_ins.spend(caller.address)
        seen = await self._people.read(caller.id)
        if not is_account(seen):
            message = "A guest has no password. Claim your name with one first."
            raise Refused(why.REASON_NEEDS_ACCOUNT, message)
        if not await self._is_password(caller, seen, request.password):
            # A retry finds the new password already set.
            await self.require_password(caller, seen, request.new_password)
        password, code = await self._new_secrets(caller, request.new_password)

        def change(record: PlayerRecord) -> None:
            _require_signed_in(record, caller)
            _set_password(record, seen, password, code)
            tokens.keep_devices(record, {caller.device})

        await self._people.change(caller.id, change)
        return pb.ChangePasswordResponse(recovery_code=in_groups(code))

    async def require_password(self, caller: Caller, record: PlayerRecord, password: str) -> None:
        if not await self._is_password(caller, record, password):
            raise Refused(why.REASON_BAD_LOGIN, "That is not your password.")

    async def _is_password(
        self, caller: Caller, record: PlayerRecord | None, password: str
    ) -> bool:
        async with self._attempts.attempt(caller.address, record.id if record else "") as attempt:
            attempt.failed = not (
                record and await self._passwords.matches(caller.address, record.password, password)
            )
        return not attempt.failed

    async def _new_secrets(self, caller: Caller, password: str) -> tuple[str, str]:
        """Returns the password's hash, and a recovery code."""
        return await self._passwords.hash(caller.address, password), new_code(RECOVERY_LENGTH)

    async def make_device_code(
        self, caller: Caller, _: pb.MakeDeviceCodeRequest
    ) -> pb.MakeDeviceCodeResponse:
        self._limits.sign_ins.spend(caller.address)
        code = await device_codes.issue(self._store, tokens.Credential(caller.id, caller.device))
        return pb.MakeDeviceCodeResponse(device_code=code, seconds=device_codes.VALID_SECONDS)

    async def use_device_code(
        self, caller: Caller, request: pb.UseDeviceCodeRequest
    ) -> pb.UseDeviceCodeResponse:
        label = read_device_label(request.device)
        spent = Refused(
            why.REASON_BAD_LOGIN, "That code is wrong, used or too old. Make a new one."
        )
        async with self._attempts.attempt(caller.address) as attempt:
            issuer = await device_codes.redeem(self._store, request.device_code)
            attempt.failed = issuer is None
        if issuer is None or not await read_player(self._store, issuer.player_id):
            raise spent
        token, device = tokens.new_token(issuer.player_id, label)

        def sign_in(record: PlayerRecord) -> None:
            require_not_banned(Identity.of(record))
            # Otherwise whoever had a device could come back after it was signed out.
            if not tokens.has_device(record, issuer.device):
                raise spent
            tokens.add_device(record, device)

        record = await self._people.change(issuer.player_id, sign_in)
        player = await describe_player(self._store, Identity.of(record))
        return pb.UseDeviceCodeResponse(token=token, player=player)

    async def sign_out(self, caller: Caller, request: pb.SignOutRequest) -> pb.SignOutResponse:
        chosen = request.device_id or device_id(caller.device)

        def sign_out(record: PlayerRecord) -> None:
            _require_signed_in(record, caller)
            kept = {each.secret for each in record.devices if device_id(each.secret) != chosen}
            if len(kept) == len(record.devices) and not request.others:
                raise Refused(why.REASON_BAD_REQUEST, "None of your devices has that id.")
            tokens.keep_devices(record, {caller.device} if request.others else kept)

        await self._people.change(caller.id, sign_out, when_full=True)
        return pb.SignOutResponse()


def _require_signed_in(record: PlayerRecord, caller: Caller) -> None:
    """The caller was admitted from a cache, which may be a moment behind."""
    if not tokens.has_device(record, caller.device):
        raise Refused(why.REASON_BAD_TOKEN, "This device has been signed out.")


def _require_unchanged(record: PlayerRecord, seen: PlayerRecord) -> None:
    """Checking a password takes time, in which it may have been replaced."""
    require_not_banned(Identity.of(record))
    if record.password != seen.password:
        raise Refused(why.REASON_BAD_LOGIN, "The password has just been changed. Try again.")


def _set_password(record: PlayerRecord, seen: PlayerRecord, password: str, code: str) -> None:
    _require_unchanged(record, seen)
    record.password, record.recovery = password, tokens.hashed(code)
