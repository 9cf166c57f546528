"""A player on a machine of their own. The release's library can run this too.

Usage: player.py KIND HOST CA_FILE TOKEN CODE
"""

import asyncio
import ssl
import sys
from pathlib import Path

import grpc
from websockets.asyncio.client import connect

from clueless.v1.refusal_pb2 import Reason
from clueless.v1.service_pb2 import PlayRequest, PlayResponse, WatchRequest
from clueless.v1.service_pb2_grpc import GameServiceStub
from clueless_client import Client, Refused

kind, host, ca_file, token, code = sys.argv[1:]


async def library():
    async with (
        Client(f"{host}:7351", token=token, ca_file=ca_file) as client,
        client.follow(code, on_connection=lambda up: print(up, flush=True)) as stream,
    ):
        async for _ in stream:
            pass


async def watch():
    """Any program's call to Watch, which sends nothing more, not even pings."""
    credentials = grpc.ssl_channel_credentials(Path(ca_file).read_bytes())
    async with grpc.aio.secure_channel(f"{host}:7351", credentials) as channel:
        metadata = [("authorization", f"Bearer {token}")]
        async for _ in GameServiceStub(channel).Watch(WatchRequest(code=code), metadata=metadata):
            pass


async def websocket():
    """Any program's WebSocket, which answers only the socket's own pings."""
    async with connect(
        f"wss://{host}:7350/clueless.v1.GameService/Play",
        subprotocols=["clueless.v1", f"bearer.{token}"],
        ssl=ssl.create_default_context(cafile=ca_file),
        ping_interval=None,
        proxy=None,
    ) as socket:
        await socket.send(PlayRequest(watch={"code": code}).SerializeToString())
        async for frame in socket:
            PlayResponse.FromString(frame)


async def guess():
    """Prints why the last of many wrong codes was refused."""
    async with Client(f"{host}:7351", token=token, ca_file=ca_file, patience=0) as client:
        for _ in range(100):
            try:
                await client.get_view(code)
            except Refused as refused:
                reason = refused.reason
    print(Reason.Name(reason))


asyncio.run({each.__name__: each for each in (library, watch, websocket, guess)}[kind]())
