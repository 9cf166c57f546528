from ipaddress import ip_network

import pytest

from clueless_server.transport.grpc.handlers import address_of

PROXIES = [ip_network("10.0.0.0/8"), ip_network("::1")]


@pytest.mark.parametrize(
    ("peer", "forwarded", "caller"),
    [
        ("ipv4:192.0.2.1:4000", ["198.51.100.7"], "192.0.2.1"),
        ("ipv4:10.0.0.1:4000", [], "10.0.0.1"),
        ("ipv4:10.0.0.1:4000", ["198.51.100.7, 192.0.2.1"], "192.0.2.1"),
        ("ipv4:10.0.0.1:4000", ["192.0.2.1", "10.0.0.2"], "192.0.2.1"),
        ("ipv4:10.0.0.1:4000", ["192.0.2.1:51234"], "192.0.2.1"),
        ("ipv4:10.0.0.1:4000", ["192.0.2.1, unknown"], "10.0.0.1"),
        ("ipv6:%5B::1%5D:4000", ["[2001:db8::7]:443"], "2001:db8::/64"),
        ("ipv6:%5B::1%5D:4000", ["2001:db8::8"], "2001:db8::/64"),
        ("ipv6:%5B::ffff:192.0.2.1%5D:4000", [], "192.0.2.1"),
        ("ipv6:%5Bfe80::1%25eth0%5D:4000", [], "fe80::/64"),
    ],
)
def test_the_caller_is_the_nearest_hop_that_is_not_a_trusted_proxy(peer, forwarded, caller):
    assert address_of(peer, forwarded, PROXIES) == caller
