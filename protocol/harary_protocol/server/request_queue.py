"""Requests that must be handled in order, but that nothing else should wait for."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

Spawn = Callable[[Coroutine[Any, Any, None]], None]

MOST_WAITING = 64
MOST_BYTES = 64 << 10


class RequestQueue:
    def __init__(self) -> None:
        self._jobs: deque[tuple[Callable[[], Awaitable[None]], int]] = deque()
        self._idle = asyncio.Event()
        self._idle.set()
        self.size = 0
        """The bytes of the frames whose requests are waiting or being handled."""

    @property
    def is_busy(self) -> bool:
        return bool(self._jobs)

    async def room_for(self, size: int) -> None:
        """Returns at once unless the queue is full. An empty one has room for any request."""
        if len(self._jobs) >= MOST_WAITING or self.size + size > MOST_BYTES:
            await self.drained()

    async def add(self, job: Callable[[], Awaitable[None]], size: int, spawn: Spawn) -> None:
        """`job` must not raise."""
        await self.room_for(size)
        self._jobs.append((job, size))
        self.size += size
        if len(self._jobs) == 1:
            self._idle.clear()
            spawn(self._run())

    async def drained(self) -> None:
        await self._idle.wait()

    async def _run(self) -> None:
        while self._jobs:
            job, size = self._jobs[0]
            await job()
            if len(self._jobs) > 1:
                await asyncio.sleep(0)
            self._jobs.popleft()
            self.size -= size
        self._idle.set()
