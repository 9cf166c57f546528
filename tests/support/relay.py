"""A TCP relay on loopback that a test can break in the ways that networks break."""

import asyncio
import contextlib


class Relay:
    def __init__(self, port):
        self.target = port
        self.connections = 0
        self.lost = bytearray()
        self._writers = []
        # Connections up to these numbers lose what is sent to the server, and what comes back.
        self._deaf = self._mute = 0

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.address = f"127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"
        self.refusing = False
        return self

    async def __aexit__(self, *_):
        self._listener.close()
        self.cut()

    def cut(self):
        while self._writers:
            self._writers.pop().transport.abort()

    def lose_requests(self):
        self._deaf = self.connections

    def lose_replies(self):
        self._mute = self.connections

    def leave_half_open(self):
        self._deaf = self._mute = self.connections

    async def _serve(self, reader, writer):
        if self.refusing:
            writer.transport.abort()
            return
        self.connections += 1
        number = self.connections
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.target)
        self._writers += [writer, far_writer]
        await asyncio.gather(
            self._copy(reader, far_writer, lambda: number <= self._deaf),
            self._copy(far_reader, writer, lambda: number <= self._mute),
        )

    async def _copy(self, reader, writer, losing):
        with contextlib.suppress(ConnectionError):
            while data := await reader.read(65536):
                if losing():
                    self.lost += data
                else:
                    writer.write(data)
        writer.close()
