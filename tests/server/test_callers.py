import time
from ipaddress import ip_network

import pytest

from clueless.refusal import Refused
from clueless_server.gateway.callers import Caller, Door, address_of
from clueless_server.gateway.limits import Limits
from clueless_server.store.records import no_such_game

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


def test_wrong_codes_that_were_let_in_together_are_all_paid_for(monkeypatch):
    limits, started = Limits(enforced=True), time.monotonic()
    door = Door(store=None, guests=None, limits=limits, proxies=())
    monkeypatch.setattr(time, "monotonic", lambda: started)
    for _ in range(30 + 100):
        with pytest.raises(Refused), door.counting_guesses(Caller("id", "Ann", "192.0.2.1")):
            raise no_such_game()
    for seconds, allowed in [(600, False), (607, True)]:
        monkeypatch.setattr(time, "monotonic", lambda seconds=seconds: started + seconds)
        assert limits.guesses.allows("192.0.2.1") == allowed
