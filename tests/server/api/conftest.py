import grpc
import pytest

from support.guests import Guest
from support.web_channel import WebChannel


@pytest.fixture(params=["grpc", "web"])
def channel(request, server):
    """Every test that makes calls runs once over each transport."""
    over_grpc = request.param == "grpc"
    with (
        grpc.insecure_channel(server.address) if over_grpc else WebChannel(server.web_url) as opened
    ):
        yield opened


@pytest.fixture
def sign_in(channel):
    return lambda name="Guest": Guest(channel).sign_in(name)


@pytest.fixture
def ann(sign_in):
    return sign_in("Ann")


@pytest.fixture
def bob(sign_in):
    return sign_in("Bob")


@pytest.fixture
def cat(sign_in):
    return sign_in("Cat")


@pytest.fixture
def stranger(sign_in):
    return sign_in("Stranger")


@pytest.fixture(autouse=True)
def the_server_logs_no_fault(request):
    if "server" not in request.fixturenames:
        yield
        return
    server = request.getfixturevalue("server")
    before = len(server.stderr)
    yield
    logged = server.stderr[before:]
    assert "Traceback" not in logged and "error" not in logged.lower(), logged
