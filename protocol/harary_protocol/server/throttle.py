"""Slow work on threads, away from the event loop. Whoever asks for much of it is made to wait.

A user's game may take long to load, and a puzzle long to list its moves.
"""

import asyncio
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from math import inf
from typing import TypeVar

from harary_protocol.errors import ProtocolError

T = TypeVar("T")

SHARE_OF_A_CORE = 0.25
BURST_SECONDS = 0.5
SLICE_SECONDS = 0.02

# They are few, because each busy thread takes turns with the event loop at the interpreter.
# They are apart, so that no move waits for a game to load, and no player for a guest.
MOVE_THREADS = ThreadPoolExecutor(1, "harary-moves")
PLAYER_THREADS = ThreadPoolExecutor(2, "harary-players")
GUEST_THREADS = ThreadPoolExecutor(1, "harary-guests")


class Throttle:
    """One client's share of some threads. It has one piece of work there at a time."""

    def __init__(self, threads: ThreadPoolExecutor, *, is_trusted: bool = False) -> None:
        self._threads, self._is_trusted = threads, is_trusted
        self._turn = asyncio.Lock()
        self._next_run_at = -inf
        self._is_closed = False

    async def run(self, work: Callable[[], T]) -> T:
        async with self._turn:
            if not self._is_trusted and (wait := self._next_run_at - time.monotonic()) > 0:
                await asyncio.sleep(wait)
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(self._threads, self._timed, work)

    async def run_in_slices(self, steps: Iterator[T | None]) -> T:
        """Long work, with others' between its slices. `steps` yields None until it has a result."""
        while (result := await self.run(partial(_slice_of, steps))) is None:
            pass
        return result

    def close(self) -> None:
        """The client has gone, so what remains of its work is refused."""
        self._is_closed = True

    @contextmanager
    def charging(self) -> Iterator[None]:
        """Count the calling thread's time in the block, which must not await, against the share."""
        earliest = time.monotonic() - BURST_SECONDS / SHARE_OF_A_CORE
        began = time.thread_time()
        try:
            yield
        finally:
            spent = time.thread_time() - began
            self._next_run_at = max(self._next_run_at, earliest) + spent / SHARE_OF_A_CORE

    def _timed(self, work: Callable[[], T]) -> T:
        if self._is_closed:
            raise ProtocolError("cancelled", "the connection has closed")
        with self.charging():
            return work()


def _slice_of(steps: Iterator[T | None]) -> T | None:
    ends = time.perf_counter() + SLICE_SECONDS
    while (result := next(steps)) is None and time.perf_counter() < ends:
        pass
    return result
