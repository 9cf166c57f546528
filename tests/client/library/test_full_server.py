"""A server that is full for a while, played by a stand-in that only refuses."""

import grpc
import pytest
from google.protobuf.any_pb2 import Any
from google.rpc import status_pb2
from grpc_status import rpc_status

from clueless.v1 import service_pb2 as api
from clueless.v1 import service_pb2_grpc as stubs
from clueless.v1.refusal_pb2 import REASON_SERVER_FULL, Refusal
from clueless.v1.view_pb2 import News, View
from clueless_client import Client, Refused


class FullServer(stubs.GameServiceServicer):
    def __init__(self):
        self.refusals_left = 2
        self.request_ids = []

    async def refuse(self, context):
        self.refusals_left -= 1
        if self.refusals_left >= 0:
            detail = Any()
            detail.Pack(Refusal(reason=REASON_SERVER_FULL, message="Complet, désolé."))
            code = grpc.StatusCode.RESOURCE_EXHAUSTED.value[0]
            status = status_pb2.Status(code=code, message="Complet, désolé.", details=[detail])
            await context.abort(*rpc_status.to_status(status))

    async def CreateGame(self, request, context):
        self.request_ids.append(request.request_id)
        await self.refuse(context)
        return api.CreateGameResponse(code="AAAAAA")

    async def Play(self, requests, context):
        await context.read()
        await self.refuse(context)
        yield api.PlayResponse(news=News(caught_up=View(seq=7)))


@pytest.fixture
async def full():
    service, server = FullServer(), grpc.aio.server()
    stubs.add_GameServiceServicer_to_server(service, server)
    service.address = f"127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
    await server.start()
    yield service
    await server.stop(None)


async def create(client):
    return await client.create_game()


async def follow(client):
    async with client.follow("AAAAAA") as stream:
        return (await anext(stream)).caught_up.seq


@pytest.mark.parametrize(("call", "result"), [(create, "AAAAAA"), (follow, 7)])
async def test_a_full_server_is_waited_for(full, call, result):
    async with Client(full.address) as client:
        assert await call(client) == result
    assert len(set(full.request_ids)) <= 1


@pytest.mark.parametrize("patience", [0, 0.2])
@pytest.mark.parametrize("call", [create, follow])
async def test_a_server_that_stays_full_is_refused_in_the_end(full, call, patience):
    full.refusals_left = 10_000
    async with Client(full.address, patience=patience) as client:
        with pytest.raises(Refused, match="désolé") as refused:
            await call(client)
    assert refused.value.reason == REASON_SERVER_FULL
