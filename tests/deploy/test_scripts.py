import os
import shutil
import subprocess
import sys

import pytest
import yaml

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
    assert ours == {"head", "worker", "gateway"}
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
