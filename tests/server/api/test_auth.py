import time

import pytest

from clueless.refusal import Refused
from clueless_server.api.auth import Authenticator, Caller
from clueless_server.api.limits import Limits
from clueless_server.store.errors import no_such_game


def test_wrong_codes_that_were_let_in_together_are_all_paid_for(monkeypatch):
    limits, started = Limits(enforced=True), time.monotonic()
    auth = Authenticator(store=None, players=None, limits=limits)
    monkeypatch.setattr(time, "monotonic", lambda: started)
    for _ in range(30 + 100):
        with pytest.raises(Refused), auth.counting_guesses(Caller("id", "Ann", "192.0.2.1")):
            raise no_such_game()
    for seconds, allowed in [(600, False), (607, True)]:
        monkeypatch.setattr(time, "monotonic", lambda seconds=seconds: started + seconds)
        assert limits.guesses.allows("192.0.2.1") == allowed
