import signal
from contextlib import ExitStack

import pytest
from hypothesis import settings

from bench.redis_deployments import ClusterRedis
from support.servers import ServerProcess

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A run started in the background ignores Ctrl-C, and so would every process that a test starts.
signal.signal(signal.SIGINT, signal.default_int_handler)
# The same goes for SIGHUP under nohup.
signal.signal(signal.SIGHUP, signal.SIG_DFL)


def pytest_addoption(parser):
    parser.addoption(
        "--redis-cluster",
        action="store_true",
        help="give the shared server three Redis primaries, each with a replica",
    )


@pytest.fixture(scope="session")
def server(request, tmp_path_factory):
    """One real server, with its own Ray and Redis, for every test that does not harm it."""
    options = ("--no-rate-limits", "--placement", "shared", "--quick-match-wait", "2s")
    with ExitStack() as stack:
        if request.config.getoption("--redis-cluster"):
            cluster = ClusterRedis(tmp_path_factory.mktemp("redis"), replicas=1)
            options += ("--redis-url", stack.enter_context(cluster).url)
        yield stack.enter_context(ServerProcess(tmp_path_factory.mktemp("server"), *options))
