import pytest

from clueless.v1 import account_pb2, admin_pb2, league_pb2, record_pb2, service_pb2
from clueless_client import Client
from support.devices import register


@pytest.fixture(params=["gRPC", "web"])
async def client(request, server):
    async with Client(server.address if request.param == "gRPC" else server.web_url) as client:
        yield await register(client, "Ann")


async def test_a_request_reaches_its_own_service(client):
    answer = await client.call(account_pb2.GetAccountRequest(), account_pb2.GetAccountResponse)
    assert [each.label for each in answer.account.devices] == ["A Python program"]
    answer = await client.call(record_pb2.GetProfileRequest(), record_pb2.GetProfileResponse)
    assert answer.profile.person.id == client.player.id
    for request in (admin_pb2.GetStatusRequest(), service_pb2.GetViewRequest()):
        with pytest.raises(TypeError, match=request.DESCRIPTOR.name.removesuffix("Request")):
            await client.call(request, admin_pb2.GetStatusResponse)


async def test_a_request_is_a_retry_only_if_the_caller_gave_it_an_id(client):
    async def twice(request):
        answers = [await client.call(request, league_pb2.CreateLeagueResponse) for _ in range(2)]
        return {each.league.id for each in answers}

    assert len(await twice(league_pb2.CreateLeagueRequest(name="Club"))) == 2
    assert len(await twice(league_pb2.CreateLeagueRequest(name="Club", request_id="mine"))) == 1


async def test_a_rated_match_is_asked_for_again_under_one_id_until_it_is_found(monkeypatch, server):
    sent = []

    async def call(_, request, answer):
        sent.append(request.SerializeToString())
        return answer(code="CCCCCC" if len(sent) == 3 else "")

    monkeypatch.setattr(Client, "call", call)
    async with Client(server.address) as client:
        assert await client.quick_match(rated=True) == "CCCCCC"
    [request] = map(service_pb2.QuickMatchRequest.FromString, set(sent))
    assert request.rated and request.request_id
