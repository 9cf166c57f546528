import pytest
from hypothesis import settings

from support.servers import ServerProcess

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One real server, with its own Ray and Redis, for every test that does not harm it."""
    options = ("--no-rate-limits", "--placement", "shared", "--quick-match-wait", "2s")
    with ServerProcess(tmp_path_factory.mktemp("server"), *options) as running:
        yield running
