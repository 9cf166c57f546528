import pytest

from clueless.refusal import Refused
from clueless.v1.refusal_pb2 import REASON_SERVER_FULL
from clueless_server.gateway.strain import WINDOWS, Strain


async def window(strain, *, quick=0, slow=0):
    for seconds in [0.01] * quick + [1.0] * slow:
        strain.note(seconds)
    await strain.close_window()


async def test_new_games_are_refused_while_most_actions_wait_and_admitted_once_they_do_not():
    strain = Strain()
    for _ in range(WINDOWS):
        strain.require_ease()
        await window(strain, quick=100, slow=400)
    with pytest.raises(Refused) as refused:
        strain.require_ease()
    assert refused.value.reason == REASON_SERVER_FULL
    await window(strain, quick=500)
    strain.require_ease()


@pytest.mark.parametrize("mix", [{"slow": 10}, {"quick": 1000, "slow": 100}])
async def test_a_few_slow_games_are_not_overload(mix):
    strain = Strain()
    for _ in range(2 * WINDOWS):
        await window(strain, **mix)
    assert strain.require_ease() is None
