"""Noticing a search that will never end, which from outside looks like a healthy engine."""

import asyncio
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

HEARTBEAT_SECONDS = 1.0
# A search may take this many times its seconds, and this many more, on an overloaded machine.
OVERRUN_FACTOR, OVERRUN_SECONDS = 2, 30.0


class Watchdog:
    """It tells the time by its own heartbeats, so a laptop's sleep makes no search overdue."""

    def __init__(self) -> None:
        self._now = 0.0
        self._deadlines: dict[int, float] = {}

    @contextmanager
    def allowing(self, seconds: float) -> Iterator[None]:
        """For a search on the calling thread."""
        thread = threading.get_ident()
        self._deadlines[thread] = self._now + OVERRUN_FACTOR * seconds + OVERRUN_SECONDS
        try:
            yield
        finally:
            del self._deadlines[thread]

    async def watch(self, heartbeat: Callable[[], object]) -> None:
        """Call `heartbeat` regularly. Returns once a search is overdue."""
        while all(self._now <= deadline for deadline in self._deadlines.copy().values()):
            heartbeat()
            await asyncio.sleep(HEARTBEAT_SECONDS)
            self._now += HEARTBEAT_SECONDS
