import signal

import pytest
from hypothesis import settings

from support.servers import ServerProcess

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A run started in the background ignores Ctrl-C, and so would every process that a test starts.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One real server, with its own Ray and Redis, for every test that does not harm it."""
    options = ("--no-rate-limits", "--placement", "shared", "--quick-match-wait", "2s")
    with ServerProcess(tmp_path_factory.mktemp("server"), *options) as running:
        yield running
