import os
import shutil
import subprocess
import sys

import pytest
import yaml

from clueless_server.store.topology.url import RedisUrl
from support.cluster import ROOT


def make_secrets(folder):
    subprocess.run([sys.executable, ROOT / "scripts/secrets", "--folder", folder], check=True)
    return {path.name: path.read_text() for path in folder.iterdir()}


def test_secrets_are_random_private_and_never_replaced(tmp_path):
    first, other = make_secrets(tmp_path / "first"), make_secrets(tmp_path / "other")
    assert not set(first.values()) & set(other.values())
    assert (tmp_path / "first").stat().st_mode & 0o077 == 0
    assert first["redis-auth.conf"].split()[1] in first["cluster.env"]
    assert make_secrets(tmp_path / "first") == first


def test_the_sentinels_url_follows_a_password_that_was_there_before(tmp_path):
    (tmp_path / "redis-auth.conf").write_text('requirepass "a/b&c"\n')
    variables = dict(line.split("=", 1) for line in make_secrets(tmp_path)["sentinel.env"].split())
    url = RedisUrl.parse(variables["CLUELESS_REDIS_URL"])
    assert variables["REDIS_PASSWORD"] == url.settings["sentinel_password"] == "a/b&c"
    assert url.credentials == ":a%2Fb%26c@"


@pytest.mark.parametrize(("program", "kept"), [('touch "$2"', 27), ("exit 1", 30)])
def test_old_backups_go_only_when_a_new_one_is_made(tmp_path, program, kept):
    (tmp_path / "clueless-server").write_text(f"#!/bin/sh\n{program}\n")
    (tmp_path / "clueless-server").chmod(0o755)
    folder = tmp_path / "my backups"
    folder.mkdir()
    old = [folder / f"clueless-200001{day:02}-000000.backup" for day in range(1, 31)]
    for path in (*old, folder / "by-hand.backup"):
        path.touch()
    env = {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
    done = subprocess.run([ROOT / "deploy/backup.sh", folder], env=env)
    assert done.returncode == (program == "exit 1")
    assert [path for path in old if path.exists()] == old[-kept:]
    assert (folder / "by-hand.backup").exists()


@pytest.fixture
def make_image(tmp_path):
    """Runs the script on a copy, with a program of our choosing in place of docker."""
    shutil.copytree(ROOT / "deploy", tmp_path / "deploy", ignore=shutil.ignore_patterns("secrets"))
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")

    def run(image, engine):
        command = [tmp_path / "scripts/image", image]
        env = os.environ | {"ENGINE": engine}
        return subprocess.run(command, env=env, capture_output=True, text=True)

    return run


def test_the_image_is_built_and_then_named_in_the_manifests(make_image, tmp_path):
    done = make_image("example.org:5000/team/clueless:2", "echo")
    assert "build --file deploy/Dockerfile --tag example.org:5000/team/clueless:2 ." in done.stdout
    services = yaml.safe_load((tmp_path / "deploy/compose.yaml").read_text())["services"]
    ours = {name for name, service in services.items() if service["image"].endswith("clueless:2")}
    assert ours == {"head", "worker", "gateway", "backup"}
    base = yaml.safe_load((tmp_path / "deploy/kubernetes/base/kustomization.yaml").read_text())
    assert base["images"] == [
        {"name": "clueless", "newName": "example.org:5000/team/clueless", "newTag": "2"}
    ]


@pytest.mark.parametrize(
    ("image", "engine"), [("", "true"), ("example.org:5000/no-tag", "true"), ("good:1", "false")]
)
def test_without_a_built_image_nothing_changes(make_image, tmp_path, image, engine):
    assert make_image(image, engine).returncode
    assert (tmp_path / "deploy/compose.yaml").read_text() == (
        ROOT / "deploy/compose.yaml"
    ).read_text()


def test_loopback_has_no_other_interface():
    script = "from support.cluster import in_loopback_namespace as inside; exit(5 + inside())"
    command = [ROOT / "scripts/loopback", sys.executable, "-c", script]
    status = subprocess.run(command, cwd=ROOT / "tests").returncode
    if status == 77:
        pytest.skip("this machine allows no network namespace")
    assert status == 6
