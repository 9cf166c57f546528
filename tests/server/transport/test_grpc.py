import grpc
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import (
    ProtoReflectionDescriptorDatabase,
)

from clueless.v1.refusal_pb2 import Reason
from clueless_server.transport.grpc.statuses import status_of
from support.contract import promised_status
from support.guests import SERVICE


@pytest.fixture
def channel(server):
    with grpc.insecure_channel(server.address) as opened:
        yield opened


def test_every_reason_has_the_status_that_its_comment_gives():
    assert {reason: status_of(reason) for reason in Reason.values() if reason} == promised_status()


@pytest.mark.parametrize("service", ["", SERVICE.full_name])
def test_health_says_serving(channel, service):
    health = health_pb2_grpc.HealthStub(channel)
    for report in health.Watch(health_pb2.HealthCheckRequest(service=service), timeout=60):
        if report.status == health_pb2.HealthCheckResponse.SERVING:
            return
    pytest.fail("the health stream ended")


def test_reflection_describes_the_api_without_a_token(channel):
    reflected = ProtoReflectionDescriptorDatabase(channel)
    assert {SERVICE.full_name, "grpc.health.v1.Health"} <= set(reflected.get_services())
    assert "clueless.v1.AdminService" not in reflected.get_services()
    (service,) = reflected.FindFileContainingSymbol(SERVICE.full_name).service
    assert [method.name for method in service.method] == [m.name for m in SERVICE.methods]
