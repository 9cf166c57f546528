"""The servers that the application is signed in to."""

import asyncio
import contextlib
from typing import Self

from clueless_client.connection.connecting import Notify, connect
from clueless_client.connection.options import PRIVATE, ConnectOptions
from clueless_client.connection.session import Session


class Sessions:
    """Keeps each session until the end, so that a private server starts only once."""

    def __init__(self, notify: Notify) -> None:
        self._notify = notify
        self._tasks: dict[tuple[ConnectOptions, bool], _SessionTask] = {}

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        while self._tasks:
            await self._tasks.popitem()[1].release()

    async def open(
        self, options: ConnectOptions, *, lan: bool = False, advertise: str | None = None
    ) -> Session:
        key = (options, lan)
        if lan or options.server == PRIVATE:
            key = await self._share_the_private_server(key)
        held = self._tasks.get(key)
        if held is None or held.failed:
            held = self._tasks[key] = _SessionTask(
                connect(options, self._notify, lan=lan, advertise=advertise)
            )
        return await asyncio.shield(held.session)

    async def forget(self, session: Session) -> None:
        """Closes a session, so that the next `open` signs in again."""
        for key, held in list(self._tasks.items()):
            if not held.failed and held.session.done() and held.session.result() is session:
                await self._tasks.pop(key).release()

    async def _share_the_private_server(
        self, wanted: tuple[ConnectOptions, bool]
    ) -> tuple[ConnectOptions, bool]:
        """Returns the key of the session to use, since only one private server can run.

        A server that is open to the network is reused. One that is not is stopped when --lan is
        wanted.
        """
        for key in list(self._tasks):
            options, lan = key
            if lan and not self._tasks[key].failed:
                return key
            if wanted[1] and options.server == PRIVATE:
                await self._tasks.pop(key).release()
        return wanted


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
