"""Answering each turn of each match on a connection."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Protocol, Self

from harary_clients.connection.connection import Connection, Refused
from harary_clients.connection.state import Matches, State
from harary_engine import HararyError
from harary_protocol.messages import Move, Reply, Resign

RESIGN_SECONDS = 2.0
RETRY_SECONDS = 1.0
# A move that is refused for these causes may be taken a little later.
_PASSING_CAUSES = ("limit", "storage", "internal")


class Player(Protocol):
    """Anything that plays. It may be asked about several matches at once."""

    async def move(self, state: State) -> str:
        """A legal move. The call is cancelled if the move is no longer wanted."""

    async def game_over(self, state: State) -> None: ...


class TurnTaker:
    """Give it each message from the connection, and it has `player` take its turns.

    A `HararyError` from the player resigns that match and goes to `on_fault`. Without that, and
    for any other exception, it is raised in the loop over the connection.
    """

    def __init__(
        self,
        connection: Connection,
        player: Player,
        on_fault: Callable[[HararyError], None] | None = None,
    ) -> None:
        self._connection, self._player, self._on_fault = connection, player, on_fault
        self._matches = Matches()
        self._turns: dict[str, tuple[int, asyncio.Task[None]]] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._fault: Exception | None = None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        """Stop thinking, and resign what is unfinished unless another will take it up."""
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        if self._connection.welcome.role != "engine":
            await resign(self._connection, *self._matches.unfinished)

    def handle(self, message: Reply) -> State | None:
        """The new state, if `message` is one."""
        state = self._matches.update(message)
        if state is None or state.seat is None:
            return state
        ply, turn = self._turns.get(state.match, (None, None))
        if state.message.your_turn and ply == state.ply and turn and not turn.done():
            return state
        if turn:
            del self._turns[state.match]
            turn.cancel()
        if state.result:
            self._spawn(self._tell_result(state, turn), state)
        elif state.message.your_turn:
            self._turns[state.match] = state.ply, self._spawn(self._take_turn(state, turn), state)
        return state

    async def settle(self) -> None:
        """Wait until the player has dealt with every state so far."""
        if self._tasks:
            await asyncio.wait(self._tasks)
        if self._fault:
            raise self._fault

    def _spawn(self, work: Coroutine[None, None, None], state: State) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(lambda _: self._reap(task, state))
        return task

    def _reap(self, task: asyncio.Task[None], state: State) -> None:
        self._tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        if isinstance(error, HararyError) and self._on_fault:
            self._on_fault(error)
            if not state.result:
                self._spawn(resign(self._connection, state.match), state)
        elif isinstance(error, Exception):
            self._fault = error
            self._connection.interrupt(error)

    async def _take_turn(self, state: State, earlier_turn: asyncio.Task[None] | None) -> None:
        await _ended(earlier_turn)
        move = Move(match=state.match, ply=state.ply, move=await self._player.move(state))
        while True:
            try:
                await self._connection.request(move)
                return
            except Refused as refusal:
                if refusal.code == "illegal_move":
                    raise
                if refusal.code not in _PASSING_CAUSES:
                    return
            await asyncio.sleep(RETRY_SECONDS)

    async def _tell_result(self, state: State, last_turn: asyncio.Task[None] | None) -> None:
        await _ended(last_turn)
        await self._player.game_over(state)


async def resign(connection: Connection, *matches: str) -> None:
    """Give up `matches` if the server can be reached, so that nobody waits and the name is free."""
    with suppress(TimeoutError):
        async with asyncio.timeout(RESIGN_SECONDS):
            for match in matches:
                with suppress(HararyError):
                    await connection.request(Resign(match=match))


async def _ended(task: asyncio.Task[None] | None) -> None:
    if task and not task.done():
        await asyncio.wait([task])
