import pytest

from support.devices import Device
from support.people import Computer


@pytest.fixture
def computers(tmp_path):
    """Makes computers, each with a profile of its own, and stops what they still run."""
    made = []

    def make(server=None):
        made.append(Computer(tmp_path / f"computer{len(made)}", server))
        return made[-1]

    yield make
    for each in made:
        each.close()


@pytest.fixture
def computer(computers, server):
    return computers(server.address)


@pytest.fixture
def device(tmp_path, server):
    """Makes devices on the shared server, whose commands run in this process."""
    made = []

    def make():
        made.append(Device(tmp_path / f"device{len(made)}", server))
        return made[-1]

    yield make
    for each in made:
        each.close()


@pytest.fixture
def home(tmp_path, monkeypatch):
    """Keeps this process's profile and games out of the user's own directories."""
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    return tmp_path
