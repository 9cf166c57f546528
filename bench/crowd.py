"""python -m bench.crowd ADDRESS CODE COUNT: watches a game with many spectators.

It prints a line when they have all caught up. It then reads the number of an update, and exits
when every spectator has it.
"""

import asyncio
import sys
from contextlib import AsyncExitStack

from clueless_client import Client, GameStream
from clueless_client.commands.loadtest.processes import run_quickly

_CONNECTIONS = 16


async def _watch(address: str, code: str, count: int) -> None:
    seqs = [0] * count

    async def read(number: int, stream: GameStream) -> None:
        async for news in stream:
            seqs[number] = news.update.seq or news.caught_up.seq or seqs[number]

    async def all_reach(seq: int) -> None:
        while min(seqs) < seq:
            await asyncio.sleep(0.02)

    async with AsyncExitStack() as stack, asyncio.TaskGroup() as tasks:
        clients = [await stack.enter_async_context(Client(address)) for _ in range(_CONNECTIONS)]
        readers = []
        for number in range(count):
            guest = clients[number % _CONNECTIONS].guest()
            await guest.sign_in(f"Spectator {number + 1}")
            stream = await stack.enter_async_context(guest.follow(code))
            readers.append(tasks.create_task(read(number, stream)))
        await all_reach(1)
        print("watching", flush=True)
        await all_reach(int(await asyncio.to_thread(sys.stdin.readline) or 0))
        for reader in readers:
            reader.cancel()


if __name__ == "__main__":
    run_quickly(_watch(sys.argv[1], sys.argv[2], int(sys.argv[3])))
