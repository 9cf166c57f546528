"""The containers of deploy/compose.yaml as processes, each on a loopback address of its own."""

import contextlib
import itertools
import os
import select
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import yaml

from clueless_server.launch.redis.binary import find_redis

ROOT = Path(__file__).resolve().parents[2]
SERVICES = yaml.safe_load((ROOT / "deploy/compose.yaml").read_text())["services"]

REDIS_IP = "127.73.0.2"
GATEWAY_IPS = ("127.73.0.3", "127.73.0.4")
HEAD = "127.73.0.5:6380"
PATIENCE = 90


def in_loopback_namespace():
    """Ray's nodes listen on every address that they have, so a cluster must have only these."""
    return [name for name, state in psutil.net_if_stats().items() if state.isup] == ["lo"]


class Role:
    """One process of the cluster. Its log outlasts restarts."""

    def __init__(self, name, ip, command, env, log):
        self.name, self.ip, self.command, self.env, self.log = name, ip, command, env, log
        self.process = None

    @property
    def address(self):
        return f"{self.ip}:7351"

    def start(self):
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                self.command,
                env=self.env,
                cwd=self.log.parent,
                stdin=subprocess.PIPE,
                stdout=log if self.name == "redis" else subprocess.PIPE,
                stderr=log,
                bufsize=0,
                process_group=0,
            )
        return self

    def ready(self):
        """Waits for the line that a role prints when it is ready, and returns it."""
        spoke, _, _ = select.select([self.process.stdout], [], [], PATIENCE)
        line = self.process.stdout.readline().decode().strip() if spoke else ""
        assert line, f"{self.name} did not become ready:\n{self.log.read_text()}"
        return line

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        status = self.process.wait(PATIENCE)
        for pipe in filter(None, (self.process.stdin, self.process.stdout)):
            pipe.close()
        return status

    def kill(self):
        """As when its machine loses power."""
        for process in psutil.Process(self.process.pid).children(recursive=True):
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()
        self.stop(signal.SIGKILL)


class LocalCluster:
    """Makes credentials in `folder`, starts roles on demand, and stops them all on the way out."""

    def __init__(self, folder):
        assert in_loopback_namespace(), "run this under scripts/loopback"
        self.folder = folder
        self.secrets = folder / "secrets"
        self.roles = []
        self._worker_ips = (f"127.73.1.{n}" for n in itertools.count(1))
        command = [sys.executable, ROOT / "scripts/secrets", "--folder", self.secrets]
        subprocess.run(
            [*command, "--redis-host", REDIS_IP, *GATEWAY_IPS], check=True, capture_output=True
        )
        self.ca_file = self.secrets / "gateway-ca.crt"
        self.ray_token = (self.secrets / "ray-token").read_text()
        self.admin_token = self._variables("gateway")["CLUELESS_ADMIN_TOKEN"]
        self.redis_url = self._variables("gateway")["CLUELESS_REDIS_URL"]

    def redis(self):
        settings = (ROOT / "deploy/redis/redis.conf").read_text()
        assert "\ndir /data\n" in settings
        (self.folder / "redis.conf").write_text(settings.replace("dir /data", "dir ."))
        command = [
            *(find_redis(), self.folder / "redis.conf"),
            *("--include", self.secrets / "redis-auth.conf", "--bind", REDIS_IP),
            *("--tls-cert-file", self.secrets / "redis.crt"),
            *("--tls-key-file", self.secrets / "redis.key"),
        ]
        return self._start("redis", REDIS_IP, command, {"LC_ALL": "C"})

    def head(self, address=HEAD):
        ip, port = address.split(":")
        return self._service("head", ip, address, {"CLUELESS_HEAD_PORT": port})

    def worker(self, head=HEAD, **variables):
        return self._service("worker", next(self._worker_ips), head, variables)

    def gateway(self, ip, head=HEAD, **variables):
        return self._service("gateway", ip, head, {"CLUELESS_HOST": ip, **variables})

    def run(self, name, *command, **variables):
        """Some other program, to be stopped with the cluster."""
        return self._start(name, None, command, self._inherited() | variables)

    def admin_variables(self, gateway):
        return {
            "CLUELESS_SERVER": gateway.address,
            "CLUELESS_CA_FILE": str(self.ca_file),
            "CLUELESS_ADMIN_TOKEN": self.admin_token,
        }

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for kind in ("gateway", "worker", "head", "redis"):
            for role in self.roles:
                if role.name.startswith(kind) and role.process.poll() is None:
                    role.stop()

    def _service(self, service, ip, head, variables):
        words = [word.replace("head:6380", head) for word in SERVICES[service]["command"]]
        command = [sys.executable, "-m", "clueless_server", *words, "--exit-with-parent"]
        env = self._inherited() | self._variables(service) | {"CLUELESS_NODE_IP": ip} | variables
        return self._start(f"{service}-{ip}", ip, command, env)

    def _inherited(self):
        return {k: v for k, v in os.environ.items() if not k.startswith(("CLUELESS_", "RAY_"))}

    def _variables(self, service):
        variables = {}
        for name in SERVICES[service]["env_file"]:
            lines = (self.folder / name).read_text().splitlines()
            variables |= dict(line.split("=", 1) for line in lines)
        variables |= SERVICES[service].get("environment", {})
        return {k: v.replace("/etc/clueless", str(self.secrets)) for k, v in variables.items()}

    def _start(self, name, ip, command, env):
        self.roles.append(Role(name, ip, command, env, self.folder / f"{name}.log").start())
        return self.roles[-1]
