"""People and bots that connect to the server by name."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Iterable
from contextlib import AsyncExitStack, asynccontextmanager

from harary_clients.connection.connection import Connection
from harary_protocol.messages import GetLobby, Lobby
from harary_protocol.server.names import name_key

LOBBY_PERIOD = 0.2

log = logging.getLogger(__name__)


class Remotes:
    def __init__(self, connection: Connection, wait: float) -> None:
        self._connection, self._wait = connection, wait
        self._locks: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._missed_since: dict[str, float] = {}

    @asynccontextmanager
    async def engaged(self, names: Iterable[str]) -> AsyncIterator[None]:
        """Wait until the players are free, for each has one game at a time."""
        async with AsyncExitStack() as held:
            for name in sorted(names):
                await held.enter_async_context(self._locks[name])
            yield

    async def await_presence(self, name: str) -> bool:
        """Whether the player connects in time. One absence is waited for only once."""
        while True:
            lobby = await self._connection.request(GetLobby())
            assert isinstance(lobby, Lobby)
            if name_key(name) in {name_key(player.name) for player in lobby.players}:
                self._missed_since.pop(name, None)
                return True
            if name not in self._missed_since:
                self._missed_since[name] = time.monotonic()
                log.warning("Waiting up to %g s for %s to connect.", self._wait, name)
            if time.monotonic() >= self._missed_since[name] + self._wait:
                return False
            await asyncio.sleep(LOBBY_PERIOD)
