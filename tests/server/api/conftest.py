import pytest

from support.guests import Guest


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
