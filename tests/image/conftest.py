"""These tests run by way of scripts/image-test, which builds the image and makes namespaces."""

import os
import shutil
import sys
import tempfile
from pathlib import Path

import pytest

from image.containers import Compose, podman_service, run
from image.hosts import PROXY_IP
from image.pods import IPS
from support.cluster import ROOT, in_loopback_namespace

HERE = Path(__file__).parent


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if HERE in item.path.parents:
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session", autouse=True)
def isolated():
    if "IMAGE_STORE" not in os.environ:
        pytest.skip("run these with `make image-test`")
    assert in_loopback_namespace()


@pytest.fixture(scope="module")
def deploy(tmp_path_factory):
    """A copy of deploy/ with credentials of its own, so that no real one is read."""
    folder = tmp_path_factory.mktemp("checkout") / "deploy"
    shutil.copytree(ROOT / "deploy", folder, ignore=shutil.ignore_patterns("secrets"))
    names = (PROXY_IP, IPS["gateway"])
    run(sys.executable, ROOT / "scripts/secrets", "--folder", folder / "secrets", *names)
    shutil.copy(ROOT / "deploy/secrets/kustomization.yaml", folder / "secrets")
    return folder


@pytest.fixture(scope="session")
def podman():
    # pytest's own folders have paths too long for Podman's sockets.
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        podman_service(Path(folder)),
    ):
        yield


@pytest.fixture(scope="module")
def _compose(podman, deploy):
    compose = Compose(deploy)
    yield compose
    compose("down", "--volumes", "--timeout", "0")


@pytest.fixture
async def compose(_compose):
    """All of the Compose file, up and ready. A module's tests share it."""
    try:
        await _compose.up()
        yield _compose
    finally:
        print(_compose("logs", "--tail", "25"), file=sys.stderr)
