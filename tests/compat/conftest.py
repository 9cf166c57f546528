import pytest

from compat.installations import CHECKOUT, RELEASES, install_release
from compat.processes import InstalledComputer, InstalledServer


@pytest.fixture(scope="session", params=RELEASES, ids=lambda commit: commit[:7])
def release(request):
    return install_release(request.param)


@pytest.fixture(scope="session")
def first_release():
    """The tests that show a check failing edit copies of this, because its files never move."""
    return install_release(RELEASES[0])


@pytest.fixture(scope="session")
def released_server(release, tmp_path_factory):
    """A real server that runs the release's code, with its own Ray and Redis."""
    with InstalledServer(release, tmp_path_factory.mktemp("released")) as running:
        yield running


@pytest.fixture(scope="session")
def new_server(tmp_path_factory):
    with InstalledServer(CHECKOUT, tmp_path_factory.mktemp("new")) as running:
        yield running


@pytest.fixture
def computers(tmp_path):
    """Makes computers that run an installation's `clueless`, and stops what they still run."""
    made = []

    def make(installation, server):
        made.append(InstalledComputer(installation, tmp_path / f"computer{len(made)}", server))
        return made[-1]

    yield make
    for each in made:
        each.close()
