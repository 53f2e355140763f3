"""Sharing a few engines among many searches, so that all are answered in time."""

import asyncio
import math
import time
from bisect import insort
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from harary_engine import Engine, Stop

T = TypeVar("T")
Search = Callable[[Engine, float, Stop], T]
"""Given an engine, its seconds and a flag that may cut them short."""

SHORTEST_SEARCH = 0.002


@dataclass(eq=False)
class _Job:
    search: Search[Any]
    seconds: float
    due: float
    latest: float
    answer: asyncio.Future[Any]
    stop: Stop = field(default_factory=Stop)
    started: float = math.inf
    ends: float = math.inf


class Scheduler:
    """Runs the search that is due soonest. The longer the queue, the shorter each search."""

    def __init__(self, engines: Sequence[Engine]) -> None:
        self._idle = list(engines)
        self._size = len(engines)
        self._threads = ThreadPoolExecutor(self._size, "harary-engine")
        self._waiting: list[_Job] = []
        self._running: set[_Job] = set()

    async def run(
        self, search: Search[T], seconds: float, due: float, latest: float = math.inf
    ) -> T:
        """Give `search` up to `seconds`. Cancelling this stops it.

        It ends within `latest` seconds from now, and within `due` if it or another has to wait.
        """
        now, due = time.monotonic(), min(due, latest)
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        job = _Job(search, seconds, now + due, now + (latest if self._idle else due), answer)
        insort(self._waiting, job, key=lambda job: job.due)
        self._dispatch()
        try:
            return await answer
        finally:
            job.stop.set()
            if job in self._waiting:
                self._waiting.remove(job)

    def _dispatch(self) -> None:
        while self._waiting and self._idle:
            self._start(self._waiting.pop(0), self._idle.pop())
        now = time.monotonic()
        for job in self._running:
            ends = job.started + self._allowance(job, now)
            if ends < job.ends:
                job.ends = ends
                asyncio.get_running_loop().call_later(ends - now, job.stop.set)

    def _start(self, job: _Job, engine: Engine) -> None:
        job.started = time.monotonic()
        seconds = self._allowance(job, job.started)
        job.ends = job.started + seconds
        self._running.add(job)
        loop = asyncio.get_running_loop()
        work = loop.run_in_executor(self._threads, job.search, engine, seconds, job.stop)
        work.add_done_callback(partial(self._finish, job, engine))

    def _finish(self, job: _Job, engine: Engine, work: asyncio.Future[Any]) -> None:
        self._running.remove(job)
        self._idle.append(engine)
        error = work.exception()
        if not job.answer.done():
            job.answer.set_exception(error) if error else job.answer.set_result(work.result())
        self._dispatch()

    def _allowance(self, job: _Job, now: float) -> float:
        """How long `job` may search in all, if each of those waiting is to get as long."""
        limits = [job.seconds, (job.due if self._waiting else job.latest) - job.started]
        for place, other in enumerate(self._waiting):
            rounds_until_answered = 2 + place // self._size
            limits.append((other.due - now) / rounds_until_answered)
        return max(min(limits), SHORTEST_SEARCH)
