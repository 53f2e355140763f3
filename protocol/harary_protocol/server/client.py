"""One connection, as the rest of the server sees it."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Literal

from websockets.asyncio.server import ServerConnection, broadcast
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from harary_protocol.codec import encode
from harary_protocol.errors import ProtocolError
from harary_protocol.messages import Reply, Request
from harary_protocol.server.lane import Lane, Spawn
from harary_protocol.server.limits import Limits
from harary_protocol.server.rulebooks import Ration

Role = Literal["guest", "player", "teacher", "engine"]

BYTES_THAT_COUNT_AS_A_MESSAGE = 4096
# An engine or a director may be sent the start of very many matches at once.
TRUSTED_BACKLOG_FACTOR = 16


class Client:
    def __init__(self, socket: ServerConnection, limits: Limits, spawn: Spawn) -> None:
        self.role: Role | None = None
        """None until a `hello` is accepted."""
        self.name: str | None = None
        self.key: str | None = None
        """A player's name, in the form in which names are compared."""
        self.accepts: list[str] = []
        self.binary = True
        self.hellos = 0
        self.is_open = True
        self.ration = Ration()
        self.lane = Lane()
        self._socket, self._limits, self._spawn = socket, limits, spawn
        self._allowance = float(limits.message_burst)
        self._allowance_at = time.monotonic()

    @property
    def is_trusted(self) -> bool:
        return self.role in ("teacher", "engine")

    def send(self, reply: Reply | dict[str, Any]) -> int:
        """Returns the size. It never waits: a client that lets too much pile up is dropped."""
        frame = encode(reply, binary=self.binary)
        if self.is_open:
            broadcast((self._socket,), frame)
            self.drop_if_not_reading()
        return len(frame)

    def answer(self, request: Request, reply: Reply) -> None:
        """A long answer counts towards the client's message rate."""
        reply.id = request.id
        self._allowance -= self.send(reply) // BYTES_THAT_COUNT_AS_A_MESSAGE

    def drop_if_not_reading(self) -> None:
        backlog = self._socket.transport.get_write_buffer_size()
        if backlog > self._limits.unread_bytes * (TRUSTED_BACKLOG_FACTOR if self.is_trusted else 1):
            self.is_open = False
            self._socket.transport.abort()

    def when_read(self, callback: Callable[[], None]) -> None:
        """Call back if all that was sent so far arrives; the wifi may have gone unnoticed."""

        async def confirm() -> None:
            with suppress(ConnectionClosed):
                await (await self._socket.ping())
                callback()

        self._spawn(confirm())

    def dismiss(self, why: ProtocolError) -> None:
        self.send(why.reply(None, None))
        self.is_open = False
        self._spawn(self._socket.close(CloseCode.POLICY_VIOLATION, why.code))

    def charge_message(self, size: int) -> bool:
        """Whether the client is still within its message rate."""
        now, limits = time.monotonic(), self._limits
        earned = (now - self._allowance_at) * limits.messages_a_second
        self._allowance = min(self._allowance + earned, limits.message_burst)
        self._allowance -= 1 + size // BYTES_THAT_COUNT_AS_A_MESSAGE
        self._allowance_at = now
        return self._allowance >= 0 or self.is_trusted

    def refund_message(self) -> None:
        """The message advanced a match, which no bot can do too fast."""
        self._allowance += 1
