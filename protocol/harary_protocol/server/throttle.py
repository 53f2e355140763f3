"""Slow work on threads, away from the event loop. Whoever asks for much of it is made to wait.

A user's game may take long to load, and a puzzle long to list its moves.
"""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

FREE_SECONDS = 0.02
WAIT_FOR_EACH_SECOND = 3

_threads = ThreadPoolExecutor(32, "harary-rules")


class Throttle:
    """One client's or one match's share of the threads."""

    def __init__(self) -> None:
        self._next_run_at = 0.0

    async def run(self, work: Callable[[], T]) -> T:
        if (wait := self._next_run_at - time.monotonic()) > 0:
            await asyncio.sleep(wait)
        return await asyncio.get_running_loop().run_in_executor(_threads, self._timed, work)

    def _timed(self, work: Callable[[], T]) -> T:
        began = time.thread_time()
        try:
            return work()
        finally:
            excess = time.thread_time() - began - FREE_SECONDS
            self._next_run_at = time.monotonic() + WAIT_FOR_EACH_SECOND * excess
