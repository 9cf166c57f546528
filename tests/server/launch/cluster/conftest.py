import subprocess
import sys

import pytest

from support.cluster import ROOT, LocalCluster, in_loopback_namespace

NO_NAMESPACES = 77


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    """Runs each test of this folder in a network namespace, by way of a second pytest."""
    if in_loopback_namespace():
        return None
    again = [sys.executable, "-m", "pytest", "-q", "-s", "-m", "", pyfuncitem.nodeid]
    status = subprocess.run([ROOT / "scripts/loopback", *again], cwd=ROOT).returncode
    if status == NO_NAMESPACES:
        pytest.skip("this machine allows no network namespace")
    assert status == 0, "it failed inside the namespace; see the captured output"
    return True


@pytest.fixture
def cluster(tmp_path):
    if not in_loopback_namespace():
        yield None
        return
    with LocalCluster(tmp_path) as running:
        yield running
    for role in running.roles:
        print(f"--- {role.name}\n{role.log.read_text()[-3000:]}", file=sys.stderr)
