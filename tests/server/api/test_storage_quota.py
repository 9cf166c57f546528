import pytest
from structlog.testing import capture_logs

from clueless.refusal import Refused
from clueless.v1.refusal_pb2 import REASON_LIMIT_REACHED
from clueless_server.api import limits
from clueless_server.settings import Placement
from support.refusals import refusal_of

QUOTA = 1_000_000


@pytest.fixture
async def gateway(new_gateway):
    """Only the quota is enforced, so that a test reaches it without waiting for the rates."""
    gateway = await new_gateway(rate_limits=True, address_quota=QUOTA, placement=Placement.SHARED)
    vars(gateway.services.limits).update(vars(limits.Limits(enforced=False)))
    return gateway


async def until_refused(call):
    for _ in range(10_000):
        try:
            await call()
        except Refused as refusal:
            assert refusal.reason == REASON_LIMIT_REACHED
            return refusal
    pytest.fail("nothing was refused")


async def stored_bytes(store):
    sizes = [await store.redis.memory_usage(key, samples=0) for key in await store.redis.keys()]
    return sum(sizes)


@pytest.mark.parametrize("method", ["SendChat", "PickCharacter", "SignIn", "CreateGame"])
async def test_no_kind_of_call_stores_more_than_the_quota(gateway, store, method):
    ann = await gateway.sign_in("Ann")
    code = await gateway.new_lobby(ann)
    fields = {
        "SendChat": {"code": code, "text": "\N{GRINNING FACE}" * 500},
        "PickCharacter": {"code": code, "character": "plum"},
        "SignIn": {"name": "\N{GRINNING FACE}" * 32},
        "CreateGame": {},
    }[method]
    before = await stored_bytes(store)
    refusal = await until_refused(lambda: gateway.call(method, ann, **fields))
    assert "Your network has stored" in refusal.message
    assert 0 < await stored_bytes(store) - before < QUOTA


async def test_past_its_quota_an_address_can_still_finish_games_and_others_are_not_affected(
    gateway,
):
    ann, bob = await gateway.sign_in("Ann"), await gateway.sign_in("Bob")
    code = await gateway.new_lobby(ann, bob)
    await gateway.call("StartGame", ann, code=code)
    with capture_logs() as logged:
        await until_refused(lambda: gateway.call("CreateGame", ann))
        assert (
            await refusal_of(gateway.call("SendChat", bob, code=code, text="hi")) == "LIMIT_REACHED"
        )
    assert len([line for line in logged if "--trusted-proxy" in line["event"]]) == 1
    assert await gateway.call("SendChat", bob, code=code, text="hi", address="192.0.2.2")

    for guest in (ann, bob):
        view = (await gateway.call("GetView", guest, code=code)).view
        if view.HasField("legal"):
            move = {"prompt": view.position.prompt.id, "action": {"end_turn": {}}}
            assert await gateway.call("Act", guest, code=code, **move)
    assert await gateway.call("Resign", bob, code=code)


async def test_the_calls_that_finish_a_game_have_a_bound_too(gateway, store):
    ann, bob = await gateway.sign_in("Ann"), await gateway.sign_in("Bob")
    code = await gateway.new_lobby(ann, bob)
    await gateway.call("StartGame", ann, code=code)
    await until_refused(lambda: gateway.call("CreateGame", ann))
    await until_refused(lambda: gateway.call("PauseGame", ann, code=code, paused=True))
    assert await stored_bytes(store) < 2 * QUOTA
