"""The gRPC server and its port."""

import ssl
from pathlib import Path

import grpc

from clueless_server.gateway.limits import MAX_MESSAGE_BYTES
from clueless_server.settings import GatewaySettings, StartupError


def make_server(settings: GatewaySettings) -> grpc.aio.Server:
    return grpc.aio.server(
        options=[
            # Otherwise a second server would take the same port in silence.
            ("grpc.so_reuseport", int(settings.share_port)),
            ("grpc.enable_channelz", 0),
            ("grpc.max_receive_message_length", MAX_MESSAGE_BYTES),
            # Half-open connections are found and closed within 30 s.
            ("grpc.keepalive_time_ms", 20_000),
            ("grpc.keepalive_timeout_ms", 10_000),
            ("grpc.http2.ping_timeout_ms", 10_000),
            ("grpc.keepalive_permit_without_calls", 1),
            ("grpc.http2.max_pings_without_data", 0),
            ("grpc.http2.min_ping_interval_without_data_ms", 5000),
            # Everyone reconnects at once after a restart.
            ("grpc.server.max_pending_requests", 50_000),
            ("grpc.server.max_pending_requests_hard_limit", 100_000),
        ]
    )


def listen(server: grpc.aio.Server, settings: GatewaySettings) -> int:
    host = f"[{settings.host}]" if ":" in settings.host else settings.host
    address = f"{host}:{settings.port}"
    try:
        if settings.tls_cert and settings.tls_key:
            return server.add_secure_port(
                address, _credentials(settings.tls_cert, settings.tls_key)
            )
        return server.add_insecure_port(address)
    except RuntimeError:
        raise StartupError(f"cannot listen on {address}: is the port taken?") from None


def _credentials(cert: Path, key: Path) -> grpc.ServerCredentials:
    try:
        # gRPC would report a bad pair only as a failure to listen.
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(cert, key, password="")
        return grpc.ssl_server_credentials([(key.read_bytes(), cert.read_bytes())])
    except ssl.SSLError:
        raise StartupError(f"{cert} and {key} are not a PEM certificate and its key") from None
    except OSError as error:
        raise StartupError(f"cannot read {cert} and {key}: {error.strerror}") from None
