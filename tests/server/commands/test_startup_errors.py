"""What keeps a role from starting is told in one line."""

import os
import socket
import subprocess
import sys

import pytest


@pytest.fixture
def refusal(tmp_path):
    def run(*words):
        env = {k: v for k, v in os.environ.items() if not k.startswith(("RAY_", "CLUELESS_"))}
        done = subprocess.run(
            [sys.executable, "-m", "clueless_server", *map(str, words)],
            env=env | {"HOME": str(tmp_path), "CLUELESS_DATA_DIR": str(tmp_path / "data")},
            capture_output=True,
            text=True,
        )
        assert (done.returncode, done.stdout) == (1, "")
        (line,) = done.stderr.splitlines()
        return line

    return run


@pytest.fixture
def closed_port():
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]


def test_a_web_port_that_was_asked_for_must_be_free(refusal, server):
    line = refusal("serve", "--port", 0, "--web-port", server.web_port)
    assert "already in use; choose another with --web-port" in line


def test_a_taken_port_is_found_before_anything_starts(refusal, server, tmp_path):
    assert f"{server.address}: the port is already in use" in refusal(
        "serve", "--port", server.port
    )
    assert not (tmp_path / "data").exists()


def test_a_data_directory_in_use_is_left_alone(refusal, server):
    assert "in use by another server" in refusal("serve", "--port=0", "--data-dir", server.data_dir)
    assert (server.data_dir / "address").read_text() == f"{server.address}\n"


def test_a_data_directory_that_is_a_file(refusal, tmp_path):
    (tmp_path / "data").touch()
    assert "cannot use the data directory" in refusal("serve", "--port=0")


def test_an_unreachable_redis_is_named_without_its_password(refusal, closed_port):
    line = refusal("serve", "--port=0", f"--redis-url=redis://:hunter2@127.0.0.1:{closed_port}")
    assert line.startswith(f"error: cannot reach Redis at 127.0.0.1:{closed_port}")
    assert "hunter2" not in line


def test_a_cluster_needs_a_token(refusal):
    assert "set RAY_AUTH_TOKEN" in refusal("head", "--node-ip=127.0.0.1")


def test_status_of_a_server_without_an_admin_service(refusal, server):
    line = refusal("status", "--server", server.address, "--admin-token=x")
    assert "start it with --admin-token" in line


def test_status_of_no_server(refusal, closed_port):
    line = refusal("status", f"--server=127.0.0.1:{closed_port}", "--admin-token=x")
    assert "nothing is listening" in line
