"""Following one match on a connection to its end."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from harary_clients.connection.connection import Connection
from harary_clients.connection.state import State
from harary_clients.matches.wording import describe_optimum
from harary_engine import HararyError
from harary_protocol.messages import Optimum, Reply, Welcome

OPTIMUM_SECONDS = 30.0


class Follower:
    """`update` gets every message, and returns the state that it makes, if any."""

    def __init__(
        self, connection: Connection, match: str, update: Callable[[Reply], State | None]
    ) -> None:
        self._connection, self._match, self._update = connection, match, update
        self._token = connection.welcome.token
        self.optimum: Optimum | None = None

    async def next_state(self) -> State:
        while True:
            if state := await self._next_change():
                return state

    async def _next_change(self) -> State | None:
        """The match's next state, or None when its optimum has come."""
        while True:
            message = await anext(self._connection)
            state = self._update(message)
            if isinstance(message, Welcome) and message.token != self._token:
                raise HararyError("the server came back without this match; start another")
            if isinstance(message, Optimum) and message.match == self._match:
                self.optimum = message
                return None
            if state and state.match == self._match:
                self._note_optimum(state)
                return state

    async def final_state(self) -> State:
        while True:
            if (state := await self.next_state()).result:
                return state

    async def await_optimum(self, state: State) -> str:
        """A sentence on the puzzle's optimum, which may still be on its way."""
        with suppress(TimeoutError):
            async with asyncio.timeout(OPTIMUM_SECONDS):
                while not self.optimum:
                    await self._next_change()
        return describe_optimum(state, self.optimum)

    def _note_optimum(self, state: State) -> None:
        optimum, is_proved = state.message.optimum, state.message.optimum_proved
        if optimum is not None or is_proved:
            self.optimum = Optimum(match=self._match, optimum=optimum, optimum_proved=is_proved)
