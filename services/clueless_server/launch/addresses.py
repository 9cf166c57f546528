"""Network addresses as operators write them, and whether we can listen on them."""

import errno
import ipaddress
import socket

import psutil

from clueless_server.settings import StartupError


def join_address(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def split_address(address: str) -> tuple[str, int]:
    host, _, port = address.rpartition(":")
    if not host or "/" in host or not port.isdecimal() or not 0 < int(port) < 65_536:
        raise ValueError(f"{address!r} is not of the form HOST:PORT")
    return host.strip("[]"), int(port)


def connectable(host: str) -> str:
    """How a program on this machine reaches a server that listens on `host`."""
    return "127.0.0.1" if host in ("0.0.0.0", "::") else host


def network_address() -> str:
    """This machine's first address that others can reach, found without asking for a route."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    for name, entries in psutil.net_if_addrs().items():
        for entry in entries:
            if name in up and entry.family == socket.AF_INET:
                address = ipaddress.ip_address(entry.address)
                if not (address.is_loopback or address.is_link_local):
                    return entry.address
    return "127.0.0.1"


def is_loopback(host: str) -> bool:
    found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return all(ipaddress.ip_address(address[0]).is_loopback for *_, address in found)


def check_free(host: str, port: int, option: str = "--port") -> None:
    """Fails at once, rather than after Redis and Ray have started."""
    try:
        family, kind, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        with socket.socket(family, kind) as probe:
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind(address)
            probe.listen()
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            cause = f"the port is already in use; choose another with {option}"
        elif getattr(error, "errno", None) == errno.EADDRNOTAVAIL:
            cause = "this machine has no such address"
        else:
            cause = getattr(error, "strerror", None) or "that is not a host name"
        raise StartupError(f"cannot listen on {join_address(host, port)}: {cause}") from None
