import pytest

from clueless.refusal import Refused
from clueless.v1.refusal_pb2 import REASON_SERVER_FULL
from clueless_server.api.load_shedding import WINDOWS, LoadShedder


async def window(shedder, *, quick=0, slow=0):
    for seconds in [0.01] * quick + [1.0] * slow:
        shedder.record(seconds)
    await shedder.close_window()


async def test_new_games_are_refused_while_most_actions_wait_and_admitted_once_they_do_not():
    shedder = LoadShedder()
    for _ in range(WINDOWS):
        shedder.require_capacity()
        await window(shedder, quick=100, slow=400)
    with pytest.raises(Refused) as refused:
        shedder.require_capacity()
    assert refused.value.reason == REASON_SERVER_FULL
    await window(shedder, quick=500)
    shedder.require_capacity()


@pytest.mark.parametrize("mix", [{"slow": 10}, {"quick": 1000, "slow": 100}])
async def test_a_few_slow_games_are_not_overload(mix):
    shedder = LoadShedder()
    for _ in range(2 * WINDOWS):
        await window(shedder, **mix)
    assert shedder.require_capacity() is None
