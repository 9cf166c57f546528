"""The servers that the application is signed in to."""

import asyncio
import contextlib
from typing import Self

from clueless_client.connection.connecting import Notify, connect
from clueless_client.connection.options import ALONE, PRIVATE, ConnectOptions, Hosting
from clueless_client.connection.session import Session
from clueless_client.library.address import DEFAULT_PORT

_Key = tuple[ConnectOptions, Hosting]


class Sessions:
    """Keeps each session until the end, so that a private server starts only once."""

    def __init__(self, notify: Notify) -> None:
        self._notify = notify
        self._tasks: dict[_Key, _SessionTask] = {}

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        while self._tasks:
            await self._tasks.popitem()[1].release()

    async def open(self, options: ConnectOptions, hosting: Hosting = ALONE) -> Session:
        key = (options, hosting)
        if hosting.lan or options.server == PRIVATE:
            key = await self._share_the_private_server(key)
        held = self._tasks.get(key)
        if held is None or held.failed:
            held = self._tasks[key] = _SessionTask(connect(options, self._notify, hosting))
        return await asyncio.shield(held.session)

    async def forget(self, session: Session) -> None:
        """Closes a session, so that the next `open` signs in again."""
        for key, held in list(self._tasks.items()):
            if not held.failed and held.session.done() and held.session.result() is session:
                await self._tasks.pop(key).release()

    async def _share_the_private_server(self, wanted: _Key) -> _Key:
        """Returns the key of the session to use, since only one private server can run.

        A server that is open to the network is reused, unless a game must reopen at another
        address. Any other is stopped when the network is wanted.
        """
        asked = wanted[1]
        for key in list(self._tasks):
            options, running = key
            if running.lan and not self._tasks[key].failed and _serves(running, asked):
                return key
            if asked.lan and (running.lan or options.server == PRIVATE):
                await self._tasks.pop(key).release()
        return wanted


def _serves(running: Hosting, asked: Hosting) -> bool:
    address = (running.port or DEFAULT_PORT, running.advertise)
    return not asked.reopening or address == (asked.port, asked.advertise)


class _SessionTask:
    """A session in a task of its own, which outlives whichever screen first asked for it."""

    def __init__(self, connecting: contextlib.AbstractAsyncContextManager[Session]) -> None:
        self.session: asyncio.Future[Session] = asyncio.get_running_loop().create_future()
        self._task = asyncio.create_task(self._keep_open(connecting))

    @property
    def failed(self) -> bool:
        return self._task.done()

    async def _keep_open(self, connecting: contextlib.AbstractAsyncContextManager[Session]) -> None:
        try:
            async with connecting as session:
                self.session.set_result(session)
                await asyncio.Future()
        except Exception as error:
            if self.session.done():
                raise
            self.session.set_exception(error)
            self.session.exception()  # Nobody need be waiting for it.

    async def release(self) -> None:
        self._task.cancel()
        await asyncio.wait([self._task])
        self.session.cancel()
