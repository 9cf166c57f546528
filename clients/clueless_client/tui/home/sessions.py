"""The servers that the application is signed in to."""

import asyncio
import contextlib
from typing import Self

from clueless_client.connection.connecting import Notice, connect
from clueless_client.connection.options import PRIVATE, ConnectOptions
from clueless_client.connection.session import Session


class Sessions:
    """Keeps each session until the end, so that a private server starts only once."""

    def __init__(self, notice: Notice) -> None:
        self._notice = notice
        self._held: dict[tuple[ConnectOptions, bool], _Held] = {}

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        while self._held:
            await self._held.popitem()[1].release()

    async def open(
        self, options: ConnectOptions, *, lan: bool = False, advertise: str | None = None
    ) -> Session:
        key = (options, lan)
        if lan or options.server == PRIVATE:
            key = await self._share_the_private_server(key)
        held = self._held.get(key)
        if held is None or held.failed:
            held = self._held[key] = _Held(
                connect(options, self._notice, lan=lan, advertise=advertise)
            )
        return await asyncio.shield(held.session)

    async def forget(self, session: Session) -> None:
        """Signs in afresh next time."""
        for key, held in list(self._held.items()):
            if not held.failed and held.session.done() and held.session.result() is session:
                await self._held.pop(key).release()

    async def _share_the_private_server(
        self, wanted: tuple[ConnectOptions, bool]
    ) -> tuple[ConnectOptions, bool]:
        """One server at a time can keep the user's games. Opening it to friends restarts it."""
        for key in list(self._held):
            options, lan = key
            if lan and not self._held[key].failed:
                return key
            if wanted[1] and options.server == PRIVATE:
                await self._held.pop(key).release()
        return wanted


class _Held:
    """A session in a task of its own, which outlives whichever screen first asked for it."""

    def __init__(self, connecting: contextlib.AbstractAsyncContextManager[Session]) -> None:
        self.session: asyncio.Future[Session] = asyncio.get_running_loop().create_future()
        self._task = asyncio.create_task(self._hold(connecting))

    @property
    def failed(self) -> bool:
        return self._task.done()

    async def _hold(self, connecting: contextlib.AbstractAsyncContextManager[Session]) -> None:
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
