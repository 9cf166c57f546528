"""Docker Compose on Podman, which needs no daemon of the machine's and leaves nothing behind."""

import asyncio
import contextlib
import json
import os
import shutil
import subprocess
import time
from unittest.mock import patch

from clueless_client import Client, Refused
from support.cluster import PATIENCE, SERVICES
from support.waiting import until


def run(*command, **options):
    words = [str(word) for word in command]
    options.setdefault("input", "")
    done = subprocess.run(words, capture_output=True, text=True, timeout=PATIENCE * 2, **options)
    assert done.returncode == 0, f"{' '.join(words)} failed:\n{done.stdout}{done.stderr}"
    return done.stdout


@contextlib.contextmanager
def podman_service(folder):
    """While it lasts, `podman` and `docker-compose` keep their containers in this folder."""
    # Control groups belong to the whole machine, so the containers go without.
    for path in ("/sys/fs/cgroup", "/run", "/dev/shm"):
        run("mount", "-t", "tmpfs", "none", path)
    # No name is looked up anywhere but in the Compose network's own name server.
    run("mount", "--bind", "/dev/null", "/etc/resolv.conf")
    crun = folder / "crun"
    crun.write_text(f'#!/bin/sh\nexec {shutil.which("crun")} --cgroup-manager=disabled "$@"\n')
    crun.chmod(0o755)
    (folder / "storage.conf").write_text(f"""
        [storage]
        driver = "overlay"
        graphroot = "{folder}/graph"
        runroot = "{folder}/run"
        options.additionalimagestores = ["{os.environ["IMAGE_STORE"]}"]
    """)
    (folder / "containers.conf").write_text(f"""
        [containers]
        cgroups = "disabled"
        default_ulimits = ["nofile=20000:20000", "nproc=4096:4096"]
        dns_servers = ["172.29.73.1"]
        log_driver = "k8s-file"
        [engine]
        cgroup_manager = "cgroupfs"
        events_logger = "file"
        runtime = "crun"
        runtimes.crun = ["{crun}"]
        [network]
        network_backend = "netavark"
        network_config_dir = "{folder}/networks"
    """)
    socket = folder / "podman.sock"
    variables = {
        "CONTAINERS_STORAGE_CONF": str(folder / "storage.conf"),
        "CONTAINERS_CONF": str(folder / "containers.conf"),
        "DOCKER_HOST": f"unix://{socket}",
    }
    with patch.dict(os.environ, variables):
        command = ["podman", "system", "service", "--time=0", f"unix://{socket}"]
        service = subprocess.Popen(command, stderr=subprocess.DEVNULL)
        try:
            while not socket.exists():
                assert service.poll() is None, "Podman did not start"
                time.sleep(0.05)
            yield
        finally:
            run("podman", "rm", "--all", "--force", "--time=0")
            service.terminate()
            service.wait()
            subprocess.run(["umount", folder / "graph/overlay"], capture_output=True)


def pin_bridges():
    """A bridge borrows a container's hardware address, and loses packets when that one stops."""
    for bridge in json.loads(run("ip", "-json", "link", "show", "type", "bridge")):
        run("ip", "link", "set", "dev", bridge["ifname"], "address", bridge["address"])


def inspect(container):
    return json.loads(run("podman", "inspect", container))[0]


class Compose:
    """Calling it runs `docker compose`. It has the address of the proxy."""

    address = "127.0.0.1:7351"

    def __init__(self, deploy):
        self.deploy = deploy
        self.ca_file = deploy / "secrets/gateway-ca.crt"
        self.admin_token = (deploy / "secrets/gateway.env").read_text().split("=")[1].strip()

    def __call__(self, *words):
        return run("docker-compose", "--file", self.deploy / "compose.yaml", *words)

    def client(self, **options):
        return Client(self.address, ca_file=self.ca_file, **options)

    def admin_variables(self, _gateway=None):
        return {
            "CLUELESS_SERVER": self.address,
            "CLUELESS_CA_FILE": str(self.ca_file),
            "CLUELESS_ADMIN_TOKEN": self.admin_token,
        }

    def containers(self, service):
        label = f"label=com.docker.compose.service={service}"
        return sorted(run("podman", "ps", "--filter", label, "--format", "{{.Names}}").split())

    def ip(self, container):
        return inspect(container)["NetworkSettings"]["Networks"]["clueless_inside"]["IPAddress"]

    async def up(self):
        await asyncio.to_thread(self, "up", "--detach", "--no-recreate")
        await self.ready()

    async def ready(self):
        """Waits until each gateway passes its health check, and the proxy knows of one."""

        def healthy(gateway):
            # Podman 4 would split the check's words at their spaces, so it is run from here.
            check = ["podman", "exec", gateway, *SERVICES["gateway"]["healthcheck"]["test"][1:]]
            return subprocess.run(check, capture_output=True).returncode == 0

        async def answers():
            async with self.client() as client:
                with contextlib.suppress(Refused):
                    return await client.list_editions()
            await asyncio.sleep(0.5)
            return False

        pin_bridges()
        await until(answers)
        for gateway in self.containers("gateway"):
            await until(lambda gateway=gateway: asyncio.to_thread(healthy, gateway))
