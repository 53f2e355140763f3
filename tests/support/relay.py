"""A TCP relay to a server on loopback, whose connections a test can cut."""

import asyncio
from contextlib import asynccontextmanager, suppress
from urllib.parse import urlsplit


class Relay:
    def __init__(self, port):
        self._port, self._writers = port, []
        self.swallowing = False
        self.swallowed = asyncio.Event()
        """Set once something that a client sent has been thrown away."""

    def cut(self):
        self.swallowing = False
        for writer in self._writers:
            writer.transport.abort()

    async def serve(self, client_reader, client_writer):
        reader, writer = await asyncio.open_connection("127.0.0.1", self._port)
        self._writers += [client_writer, writer]
        await asyncio.gather(
            self._copy(client_reader, writer, True), self._copy(reader, client_writer)
        )

    async def _copy(self, reader, writer, is_from_client=False):
        with suppress(OSError):
            while chunk := await reader.read(65536):
                if self.swallowing and is_from_client:
                    self.swallowed.set()
                else:
                    writer.write(chunk)
        writer.close()


@asynccontextmanager
async def relay_to(url):
    relay = Relay(urlsplit(url).port)
    async with await asyncio.start_server(relay.serve, "127.0.0.1", 0) as listener:
        relay.url = f"127.0.0.1:{listener.sockets[0].getsockname()[1]}"
        try:
            yield relay
        finally:
            relay.cut()
