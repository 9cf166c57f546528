"""Admits a call of one of the club's services, and passes it to its handler."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any

from google.protobuf.descriptor import ServiceDescriptor
from google.protobuf.message import Message

from clueless_server.api.auth import Authenticator, Caller
from clueless_server.api.storage_quota import StorageQuota

Handlers = Mapping[str, Callable[[Caller, Any], Awaitable[Message]]]

_NEED_NO_TOKEN = ("LogIn", "Recover", "UseDeviceCode")


@dataclass
class ClubService:
    descriptor: ServiceDescriptor
    auth: Authenticator
    quota: StorageQuota
    handlers: Handlers

    async def call(self, method: str, token: str, address: str, request: Any) -> Message:
        if method in _NEED_NO_TOKEN:
            caller = self.auth.anonymous(address)
        else:
            caller = await self.auth.authenticate(token, address)
        self.quota.check(address, method)
        response = await self.handlers[method](caller, request)
        self.quota.charge(address, method, request)
        return response
