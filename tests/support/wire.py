"""A client that speaks in plain maps, and uses nothing of harary's."""

import asyncio
import json
from itertools import count

import msgpack
from websockets.asyncio.client import connect

# An engine may have to compile first.
PATIENCE_SECONDS = 280
_ids = count(1)


class Wire:
    def __init__(self, socket, binary):
        self.socket, self.binary = socket, binary
        self.welcome = None
        self.unread = []

    @classmethod
    async def open(cls, url, binary=False, **options):
        return cls(await connect(url, max_size=None, proxy=None, **options), binary)

    async def hello(self, name=None, **fields):
        named = {} if name is None else {"name": name}
        self.welcome = await self.ask("hello", protocol=1, **named, **fields)
        return self.welcome

    async def send(self, kind, /, **fields):
        message = {"type": kind, **fields}
        await self.socket.send(msgpack.packb(message) if self.binary else json.dumps(message))

    async def ask(self, kind, /, **fields):
        """The answer to a request. Other messages stay for `expect`."""
        fields.setdefault("id", next(_ids))
        await self.send(kind, **fields)
        return await self.expect(None, id=fields["id"])

    async def refusal(self, kind, /, **fields):
        answer = await self.ask(kind, **fields)
        assert answer["type"] == "error", answer
        return answer["code"]

    async def expect(self, kind, /, **fields):
        """The earliest unread message of this type with these fields."""
        wanted = fields | ({"type": kind} if kind else {})
        async with asyncio.timeout(PATIENCE_SECONDS):
            index = 0
            while True:
                if index == len(self.unread):
                    self.unread.append(await self.receive())
                if all(self.unread[index].get(key) == value for key, value in wanted.items()):
                    return self.unread.pop(index)
                index += 1

    async def receive(self):
        frame = await self.socket.recv()
        assert isinstance(frame, bytes) == self.binary
        return msgpack.unpackb(frame) if self.binary else json.loads(frame)

    async def result(self, match):
        while not (state := await self.expect("state", match=match))["result"]:
            pass
        return state["result"]

    async def drain(self):
        """All that was sent before now and is still unread."""
        await self.ask("ping")
        messages, self.unread = self.unread, []
        return messages

    async def close(self):
        await self.socket.close()
