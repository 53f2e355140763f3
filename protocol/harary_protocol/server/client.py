"""One connection, as the rest of the server sees it."""

import struct
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Literal

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode
from websockets.protocol import State

from harary_protocol.codec import Frame, encode
from harary_protocol.errors import ProtocolError
from harary_protocol.messages import Feature, Reply, Request
from harary_protocol.server.backlogs import Backlogs
from harary_protocol.server.limits import Limits
from harary_protocol.server.request_queue import RequestQueue, Spawn
from harary_protocol.server.throttle import GUEST_THREADS, MOVE_THREADS, PLAYER_THREADS, Throttle

Role = Literal["guest", "player", "teacher", "engine"]

BYTES_THAT_COUNT_AS_A_MESSAGE = 4096
WHOLE_TEXT, WHOLE_BINARY = 0x81, 0x82
TWO_BYTE_LENGTH, EIGHT_BYTE_LENGTH = 126, 127


class Client:
    def __init__(
        self, socket: ServerConnection, limits: Limits, backlogs: Backlogs, spawn: Spawn
    ) -> None:
        self.role: Role | None = None
        """None until a `hello` is accepted."""
        self.name: str | None = None
        self.key: str | None = None
        """A player's account."""
        self.accepts: list[str] = []
        self.features: frozenset[str] = frozenset()
        self.binary = True
        self.hellos = 0
        self.is_open = True
        self.throttle = self.move_throttle = Throttle(GUEST_THREADS)
        self.requests = RequestQueue()
        self._socket, self._limits, self._spawn = socket, limits, spawn
        self._backlogs = backlogs
        self._allowance = float(limits.message_burst)
        self._allowance_at = time.monotonic()

    @property
    def is_trusted(self) -> bool:
        return self.role in ("teacher", "engine")

    def take_role(self, role: Role) -> None:
        self.role = role
        if role != "guest":
            self.throttle = Throttle(PLAYER_THREADS, is_trusted=self.is_trusted)
            self.move_throttle = Throttle(MOVE_THREADS, is_trusted=self.is_trusted)

    def close(self) -> None:
        """Nothing more is sent to this client, or done for it."""
        self.is_open = False
        self.throttle.close()
        self.move_throttle.close()

    def wants(self, feature: Feature) -> bool:
        return feature in self.features

    def send(self, reply: Reply | dict[str, Any]) -> int:
        """Returns the size. It never waits: a client that lets too much pile up is dropped."""
        frame = _framed(encode(reply, binary=self.binary))
        transport = self._socket.transport
        if self.is_open and self._socket.state is State.OPEN and not transport.is_closing():
            transport.write(frame)
            self.drop_if_not_reading()
        return len(frame)

    def answer(self, request: Request, reply: Reply) -> None:
        """A long answer counts towards the client's message rate."""
        reply.id = request.id
        self._allowance -= self.send(reply) // BYTES_THAT_COUNT_AS_A_MESSAGE

    def drop_if_not_reading(self) -> None:
        transport = self._socket.transport
        if not transport.is_closing():
            self._backlogs.check(transport, self.is_trusted)
            if transport.is_closing():
                self.close()

    def when_read(self, callback: Callable[[], None]) -> None:
        """Call back if all that was sent so far arrives; the wifi may have gone unnoticed."""

        async def confirm() -> None:
            with suppress(ConnectionClosed):
                await (await self._socket.ping())
                callback()

        self._spawn(confirm())

    def dismiss(self, why: ProtocolError) -> None:
        self.send(why.reply(None, None))
        self.close()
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


def _framed(message: Frame) -> bytes:
    """A server's websocket frame (RFC 6455, 5.2). The library's way costs a tenth of a move.

    Writing it past the library is safe while no extension is negotiated and nothing is fragmented.
    """
    kind, payload = (
        (WHOLE_TEXT, message.encode()) if isinstance(message, str) else (WHOLE_BINARY, message)
    )
    size = len(payload)
    if size < TWO_BYTE_LENGTH:
        return struct.pack("!BB", kind, size) + payload
    if size < 1 << 16:
        return struct.pack("!BBH", kind, TWO_BYTE_LENGTH, size) + payload
    return struct.pack("!BBQ", kind, EIGHT_BYTE_LENGTH, size) + payload
