"""A connection to a server's admin service, whose failures read as one line."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, cast

import grpc
from grpc_status import rpc_status

from clueless.text import clean
from clueless.v1.admin_pb2_grpc import AdminServiceStub
from clueless_server.commands.running import fail

_TIMEOUT = 15.0
_OPTIONS = (("grpc.max_receive_message_length", 64 << 20), ("grpc.enable_http_proxy", 0))


class Admin:
    def __init__(self, channel: grpc.Channel, token: str) -> None:
        self._stub = AdminServiceStub(channel)
        self._metadata = (("authorization", f"Bearer {token}"),)

    def call(self, method: str, request: object) -> Any:
        return getattr(self._stub, method)(request, metadata=self._metadata, timeout=_TIMEOUT)


@contextlib.contextmanager
def connect(server: str, token: str, tls: bool, ca_file: Path | None) -> Iterator[Admin]:
    secure = tls or ca_file is not None
    if secure:
        credentials = grpc.ssl_channel_credentials(ca_file.read_bytes() if ca_file else None)
        channel = grpc.secure_channel(f"dns:///{server}", credentials, _OPTIONS)
    else:
        channel = grpc.insecure_channel(f"dns:///{server}", _OPTIONS)
    with channel:
        try:
            yield Admin(channel, token)
        except grpc.RpcError as error:
            fail(_explain(error, server, secure))


def _explain(error: grpc.RpcError, server: str, secure: bool) -> str:
    code, details = error.code(), clean(" ".join((error.details() or "").split()))
    if code == grpc.StatusCode.UNIMPLEMENTED:
        return f"{server} has no admin service; start it with --admin-token"
    if code == grpc.StatusCode.UNAUTHENTICATED:
        return f"{server} refused the admin token"
    if code == grpc.StatusCode.DEADLINE_EXCEEDED:
        return f"{server} did not answer within {_TIMEOUT:.0f} s"
    refused_by_server = rpc_status.from_call(cast(grpc.Call, error)) is not None
    if refused_by_server or code != grpc.StatusCode.UNAVAILABLE:
        return details
    if "refused" in details:
        return f"nothing is listening at {server}"
    if "CERTIFICATE" in details.upper() or "peer name" in details.lower():
        return f"the certificate of {server} is not trusted, or is for another name (see --ca-file)"
    hint = "does it use TLS?" if secure else "if it uses TLS, add --tls or --ca-file"
    return f"cannot reach {server}; {hint} ({details})"
