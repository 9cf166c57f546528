"""Gives each Redis node an address and a disk of its own, and breaks them.

It changes the firewall and mounts, so the run must have network and mount namespaces of its own.
"""

import contextlib
import itertools
import os
import subprocess
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from bench.cluster_server import require_loopback_namespace
from bench.redis_nodes import RedisNode
from clueless_server.store.topology.url import Address

# Whatever is not Redis connects from this address.
SERVERS_IP = "127.0.0.1"

_DISK_BYTES = 256 * 2**20
_OWN_MOUNTS = "CHAOS_HAS_OWN_MOUNTS"


def enter_mount_namespace() -> None:
    """Starts this program again in one, unless that has been done."""
    require_loopback_namespace()
    if os.environ.get(_OWN_MOUNTS) != str(os.getpid()):
        os.environ[_OWN_MOUNTS] = str(os.getpid())
        os.execvp("unshare", ["unshare", "--mount", sys.executable, *sys.orig_argv[1:]])


class Machines:
    def __init__(self) -> None:
        assert os.environ.get(_OWN_MOUNTS) == str(os.getpid())
        self.addresses = (Address(f"127.74.0.{number}", 7000) for number in itertools.count(1))
        self._disks: list[Path] = []

    def mount_disk(self, node: RedisNode) -> None:
        _run(f"mount -t tmpfs -o size={_DISK_BYTES} tmpfs", node.data)
        self._disks.append(node.data)

    def close(self) -> None:
        for disk in self._disks:
            _run("umount --lazy", disk)

    @contextlib.contextmanager
    def full_disk(self, node: RedisNode) -> Iterator[None]:
        disk = os.statvfs(node.data)
        used = (disk.f_blocks - disk.f_bfree) * disk.f_frsize
        filler = node.data / "filler"
        # The disk is shrunk first, so that filling it takes little memory.
        _run(f"mount -o remount,size={used + 2**23}", node.data)
        with contextlib.suppress(OSError), filler.open("wb", buffering=0) as file:
            while file.write(bytes(2**16)):
                pass
        try:
            yield
        finally:
            filler.unlink()
            _run(f"mount -o remount,size={_DISK_BYTES}", node.data)

    @contextlib.contextmanager
    def partition(self, one_side: Iterable[str], other_side: Iterable[str]) -> Iterator[None]:
        """Drops every packet between two sets of IP addresses. No connection is closed."""
        sides = ",".join(one_side), ",".join(other_side)
        rules = [
            f"INPUT -s {source} -d {target} -j DROP" for source, target in (sides, sides[::-1])
        ]
        for rule in rules:
            _run(f"iptables -A {rule}")
        try:
            yield
        finally:
            for rule in rules:
                _run(f"iptables -D {rule}")


def _run(command: str, *paths: Path) -> None:
    subprocess.run([*command.split(), *paths], check=True)
