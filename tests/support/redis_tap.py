"""Stands between a server and its Redis, to hold or lose one commit, its reply, or publications."""

import asyncio
import contextlib
import threading

from clueless_server.store.games.commits import COMMIT_SCRIPT

COMMIT = COMMIT_SCRIPT.digest.encode()
PUBLICATION = b"*3\r\n$7\r\nmessage"


class Trap:
    """Catches a game's next commit: on its way to Redis or, once it is saved, the reply."""

    def __init__(self, code, *, after_saving):
        self.code = code.encode()
        self.after_saving = after_saving
        self.reply = None
        self._caught = threading.Event()
        self._verdict = None

    async def caught(self):
        assert await asyncio.to_thread(self._caught.wait, 60)

    def let_through(self):
        self._verdict = True

    def lose(self):
        self._verdict = False

    async def spring(self):
        self._caught.set()
        while self._verdict is None:
            await asyncio.sleep(0.01)
        return self._verdict


class RedisTap:
    def __init__(self, socket_path):
        self.dropping_publications = False
        self.dropped = 0
        self._socket_path = socket_path
        self._trap = None
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)

    def __enter__(self):
        self._thread.start()
        self._listener = self._call(asyncio.start_server(self._serve, "127.0.0.1", 0))
        self.url = f"redis://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"
        return self

    def __exit__(self, *_):
        self._call(self._close())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def trap(self, code, *, after_saving):
        self._trap = Trap(code, after_saving=after_saving)
        return self._trap

    def _call(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    async def _close(self):
        self._listener.close()
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)

    async def _serve(self, reader, writer):
        trap = None

        async def forward():
            nonlocal trap
            while data := await reader.read(1 << 20):
                if self._trap and COMMIT in data and self._trap.code in data:
                    trap, self._trap = self._trap, None
                    if not trap.after_saving and not await trap.spring():
                        return
                far_writer.write(data)

        async def back():
            nonlocal trap
            while data := await far_reader.read(1 << 20):
                if self.dropping_publications and data.startswith(PUBLICATION):
                    self.dropped += 1
                    continue
                if trap:
                    caught, trap = trap, None
                    caught.reply = data
                    if caught.after_saving and not await caught.spring():
                        return
                writer.write(data)

        with contextlib.closing(writer), contextlib.suppress(OSError, asyncio.CancelledError):
            far_reader, far_writer = await asyncio.open_unix_connection(self._socket_path)
            with contextlib.closing(far_writer):
                sending = asyncio.create_task(forward())
                sending.add_done_callback(lambda done: _end(far_writer, done))
                try:
                    await back()
                finally:
                    sending.cancel()


def _end(writer, sending):
    if not sending.cancelled():
        sending.exception()
    with contextlib.suppress(OSError, RuntimeError):
        writer.write_eof()
