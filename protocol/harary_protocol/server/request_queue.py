"""Requests that must be handled in order, but that nothing else should wait for."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

Spawn = Callable[[Coroutine[Any, Any, None]], None]

MOST_WAITING = 64


class RequestQueue:
    def __init__(self) -> None:
        self._jobs: deque[Callable[[], Awaitable[None]]] = deque()
        self._idle = asyncio.Event()
        self._idle.set()

    @property
    def is_busy(self) -> bool:
        return bool(self._jobs)

    async def add(self, job: Callable[[], Awaitable[None]], spawn: Spawn) -> None:
        """Returns at once unless the queue is full. `job` must not raise."""
        if len(self._jobs) >= MOST_WAITING:
            await self.drained()
        self._jobs.append(job)
        if len(self._jobs) == 1:
            self._idle.clear()
            spawn(self._run())

    async def drained(self) -> None:
        await self._idle.wait()

    async def _run(self) -> None:
        while self._jobs:
            await self._jobs[0]()
            if len(self._jobs) > 1:
                await asyncio.sleep(0)
            self._jobs.popleft()
        self._idle.set()
