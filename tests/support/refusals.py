import pytest

from clueless.refusal import Refused
from clueless.v1.refusal_pb2 import Reason


async def refusal_of(call):
    """The name of the reason for which an awaitable is refused."""
    with pytest.raises(Refused) as refused:
        await call
    return Reason.Name(refused.value.reason).removeprefix("REASON_")
