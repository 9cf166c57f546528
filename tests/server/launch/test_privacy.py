"""With no options, the server can be reached from this machine alone, and calls nobody."""

import contextlib
import ipaddress
import stat
from pathlib import Path

import psutil
import redis


def is_loopback(endpoint):
    address = ipaddress.ip_address(endpoint.ip)
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback


def test_every_socket_is_on_loopback(server):
    connections = []
    for process in server.descendants():
        with contextlib.suppress(psutil.NoSuchProcess):
            connections += process.net_connections("inet")
    assert server.port in {each.laddr.port for each in connections if each.status == "LISTEN"}
    ends = [end for each in connections for end in (each.laddr, each.raddr) if end]
    assert [end for end in ends if not is_loopback(end)] == []


def test_the_parts_of_ray_that_call_out_are_not_started(server):
    commands = []
    for process in server.descendants():
        with contextlib.suppress(psutil.NoSuchProcess):
            commands.append(" ".join(process.cmdline()[:4]))
    assert any("gcs_server" in command for command in commands)
    assert [c for c in commands if "dashboard" in c or "monitor" in c or "agent" in c] == []


def test_redis_is_durable_and_private(server):
    with redis.Redis.from_url((server.data_dir / "redis-url").read_text().strip()) as client:
        settings = client.config_get("*")
    wanted = {"port": "0", "appendonly": "yes", "appendfsync": "always"}
    assert settings.items() >= (wanted | {"maxmemory-policy": "noeviction"}).items()
    assert stat.S_IMODE(Path(settings["unixsocket"]).stat().st_mode) == 0o700
