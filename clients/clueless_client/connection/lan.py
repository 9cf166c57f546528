"""Finds this computer's address on the local network, without sending anything."""

import ipaddress
import socket
from pathlib import Path

import psutil

from clueless_client.connection.choosing import read_address
from clueless_client.connection.options import Hosting
from clueless_client.problem import Problem

_VIRTUAL = ("docker", "br-", "virbr", "vmnet", "vboxnet", "bridge", "tun", "utun", "wg", "cni")


def friends_host(hosting: Hosting) -> str:
    """Returns the name or address by which friends know this computer."""
    return read_address(hosting.advertise).host if hosting.advertise else lan_host()


def lan_host() -> str:
    """Picks an IPv4 address, preferring a real interface, the default route and a private range."""
    routed = _default_route_interfaces()
    states = psutil.net_if_stats()
    ranked = []
    for interface, addresses in psutil.net_if_addrs().items():
        for each in addresses:
            if each.family != socket.AF_INET or not (
                interface in states and states[interface].isup
            ):
                continue
            address = ipaddress.IPv4Address(each.address)
            if not address.is_loopback:
                drawbacks = (
                    interface.startswith(_VIRTUAL),
                    address.is_link_local,
                    interface not in routed,
                    not address.is_private,
                )
                ranked.append((drawbacks, each.address))
    if not ranked:
        raise Problem(
            "This computer does not seem to be on a network. "
            "Connect it, or say where friends can reach it: `host` takes --advertise, "
            "and `web` takes --public-url."
        )
    return str(min(ranked)[1])


def _default_route_interfaces() -> set[str]:
    try:
        rows = [line.split() for line in Path("/proc/net/route").read_text().splitlines()]
    except OSError:
        return set()
    return {row[0] for row in rows if row[1:2] == ["00000000"]}
