"""The gRPC server: its port, its TLS, and the standard health and reflection services."""

from typing import Any

import grpc
from grpc_health.v1 import health, health_pb2_grpc
from grpc_health.v1.health_pb2 import HealthCheckResponse
from grpc_reflection.v1alpha import reflection

from clueless_server.api.limits import MAX_MESSAGE_BYTES
from clueless_server.api.services import Services
from clueless_server.settings import GatewaySettings, StartupError
from clueless_server.transport.grpc.handlers import Handlers
from clueless_server.transport.tls import Certificate

STOP_GRACE_SECONDS = 2.0

_OPTIONS = [
    ("grpc.enable_channelz", 0),
    # Requests are small, so measuring a link's bandwidth would only add a ping to each.
    ("grpc.http2.bdp_probe", 0),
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


class GrpcListener:
    """It binds its port when it is made, and answers calls from `start` until `stop`."""

    def __init__(
        self, settings: GatewaySettings, services: Services, certificate: Certificate | None = None
    ) -> None:
        # With gRPC's default, a second server would take the same port in silence.
        reuse_port = ("grpc.so_reuseport", int(settings.share_port))
        self._server = grpc.aio.server(options=[reuse_port, *_OPTIONS])
        self._health: Any = health.aio.HealthServicer()
        self._game_service = services.game.descriptor.full_name
        self._add_services(Handlers(settings), services)
        services.readiness.listeners.append(self._set_health)
        self.port = self._bind(settings, certificate)

    async def start(self) -> None:
        await self._server.start()

    async def stop(self) -> None:
        await self._server.stop(STOP_GRACE_SECONDS)

    def _add_services(self, handlers: Handlers, services: Services) -> None:
        server = self._server
        by_name = {each.descriptor.full_name: handlers.unary(each) for each in services.unary}
        by_name[self._game_service] |= handlers.streaming(services.streams)
        server.add_generic_rpc_handlers(
            [grpc.method_handlers_generic_handler(*service) for service in by_name.items()]
        )
        health_pb2_grpc.add_HealthServicer_to_server(self._health, server)
        reflection.enable_server_reflection(
            [*by_name, health.SERVICE_NAME, reflection.SERVICE_NAME], server
        )

    async def _set_health(self, ready: bool) -> None:
        status = HealthCheckResponse.SERVING if ready else HealthCheckResponse.NOT_SERVING
        for service in ("", self._game_service):
            await self._health.set(service, status)

    def _bind(self, settings: GatewaySettings, certificate: Certificate | None) -> int:
        host = f"[{settings.host}]" if ":" in settings.host else settings.host
        address = f"{host}:{settings.port}"
        try:
            if certificate:
                return self._server.add_secure_port(address, _credentials(certificate))
            return self._server.add_insecure_port(address)
        except RuntimeError:
            raise StartupError(f"cannot listen on {address}: is the port taken?") from None


def _credentials(certificate: Certificate) -> grpc.ServerCredentials:
    in_use = certificate.pair

    def if_renewed() -> grpc.ServerCertificateConfiguration | None:
        """gRPC calls this before each handshake, on a thread of its own."""
        nonlocal in_use
        if in_use is certificate.pair:
            return None
        in_use = certificate.pair
        return grpc.ssl_server_certificate_configuration([in_use])

    first = grpc.ssl_server_certificate_configuration([in_use])
    # The stubs do not know that None stands for no change.
    return grpc.dynamic_ssl_server_credentials(first, if_renewed)  # type: ignore[arg-type]
