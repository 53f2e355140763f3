"""The queues for the engines' analysis. Whoever has lately had least of their time goes next."""

import asyncio
from collections import deque
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from math import inf

from harary_protocol import messages as m
from harary_protocol.codec import encode
from harary_protocol.server.client import Client

SHORTEST_SECONDS = 0.25
# A job that has run this long is asked for what it has, if someone else is waiting.
TIME_SLICE_SECONDS = 3.0
# This is the slice of an asker who has had a whole one more than somebody who is waiting.
SHORT_SLICE_SECONDS = 0.5
USAGE_HALF_LIFE_SECONDS = 20.0
NEGLIGIBLE_SECONDS = 1e-9
# The clock of Windows ticks 64 times a second, so a quick job may seem to take no time.
LEAST_CHARGED_SECONDS = 0.001
DECODED_MOVE_BYTES = 70
# A job that two engines died of is not tried on a third.
MOST_ATTEMPTS = 2


@dataclass(eq=False)
class QueuedJob:
    job: m.Job | m.StudyJob | m.DrawJob
    owner: Hashable
    asker: Hashable
    """Whose share of the time it takes. That outlasts a connection."""
    on_done: Callable[[m.JobDone], None]
    request: m.Request | None = None
    attempts: int = 0
    started: float = 0.0
    is_stopping: bool = False
    is_wanted: bool = True

    @cached_property
    def size(self) -> int:
        """About the bytes that it takes while it waits."""
        moves = len(self.job.moves) if isinstance(self.job, m.Job) else 0
        return len(encode(self.job)) + DECODED_MOVE_BYTES * moves


class AnalysisQueue:
    """What needs no search has a queue of its own, so that it is answered at once."""

    def __init__(self, now: Callable[[], float]) -> None:
        numbers = count(1)
        self._searches, self._checks = _FairQueue(now, numbers), _FairQueue(now, numbers)
        self._queues = self._searches, self._checks

    @property
    def size(self) -> int:
        return sum(queue.size for queue in self._queues)

    def jobs_of(self, owner: Hashable) -> list[QueuedJob]:
        return [queued for queue in self._queues for queued in queue.jobs_of(owner)]

    def submit(self, queued: QueuedJob) -> None:
        self._queue_for(queued).submit(queued)

    async def ask(
        self, job: m.StudyJob | m.DrawJob, owner: Hashable, request: m.Request | None = None
    ) -> m.JobDone:
        """`owner` is no client, so the job is done even if whoever wanted it leaves."""
        done: asyncio.Queue[m.JobDone] = asyncio.Queue()
        self.submit(QueuedJob(job, owner, owner, done.put_nowait, request))
        return await done.get()

    def withdraw(self, queued: QueuedJob) -> None:
        self._queue_for(queued).withdraw(queued)

    def arrive(self, engine: Client) -> None:
        for queue in self._queues:
            queue.arrive(engine)

    def leave(self, client: Client) -> None:
        for queue in self._queues:
            queue.leave(client)

    async def job_done(self, engine: Client, request: m.JobDone) -> None:
        engine.answer(request, m.Ok())
        for queue in self._queues:
            queue.finish(engine, request)

    def tick(self) -> None:
        for queue in self._queues:
            queue.tick()

    def _queue_for(self, queued: QueuedJob) -> "_FairQueue":
        is_check = isinstance(queued.request, m.Check)
        return self._checks if is_check else self._searches


class _FairQueue:
    """Each engine has one of its jobs at a time."""

    def __init__(self, now: Callable[[], float], numbers: Iterator[int]) -> None:
        self._now, self._numbers = now, numbers
        self._waiting: dict[Hashable, deque[QueuedJob]] = {}
        self._engines: dict[Client, QueuedJob | None] = {}
        self._usage: dict[Hashable, float] = {}
        """The seconds that each asker has had, fading with time."""
        self._faded_at = 0.0

    @property
    def size(self) -> int:
        return sum(queued.size for jobs in self._waiting.values() for queued in jobs)

    def jobs_of(self, owner: Hashable) -> list[QueuedJob]:
        running = [e for e in self._engines.values() if e and e.owner == owner and e.is_wanted]
        return [*running, *self._waiting.get(owner, ())]

    def submit(self, queued: QueuedJob) -> None:
        self._waiting.setdefault(queued.owner, deque()).append(queued)
        self._dispatch()

    def withdraw(self, queued: QueuedJob) -> None:
        queued.is_wanted = False
        if queued in self._waiting.get(queued.owner, ()):
            self._unqueue(queued)
        for engine, running in self._engines.items():
            if running is queued:
                self._stop(engine, queued)

    def arrive(self, engine: Client) -> None:
        self._engines[engine] = None
        self._dispatch()

    def leave(self, client: Client) -> None:
        for queued in self.jobs_of(client):
            self.withdraw(queued)
        interrupted = self._engines.pop(client, None)
        if interrupted and interrupted.is_wanted:
            if interrupted.attempts < MOST_ATTEMPTS:
                self.submit(interrupted)
            else:
                cause = "the engine stopped while it worked on this"
                interrupted.on_done(m.JobDone(job=interrupted.job.job, error=cause))

    def finish(self, engine: Client, request: m.JobDone) -> None:
        queued = self._engines.get(engine)
        if queued is None or queued.job.job != request.job:
            return
        self._engines[engine] = None
        seconds = max(self._now() - queued.started, LEAST_CHARGED_SECONDS)
        self._usage[queued.asker] = self._used_by(queued) + seconds
        self._dispatch()
        if queued.is_wanted:
            queued.on_done(request)

    def tick(self) -> None:
        now = self._now()
        fading = 0.5 ** ((now - self._faded_at) / USAGE_HALF_LIFE_SECONDS)
        self._usage = {a: fading * s for a, s in self._usage.items() if s > NEGLIGIBLE_SECONDS}
        self._faded_at = now
        for engine, queued in self._engines.items():
            if queued and now - queued.started > self._time_slice(queued):
                self._stop(engine, queued)

    def _time_slice(self, running: QueuedJob) -> float:
        others = [self._used_by(q) for q in self._next_of_each() if q.owner != running.owner]
        if not others:
            return inf
        is_ahead = self._used_by(running) > min(others) + TIME_SLICE_SECONDS
        return SHORT_SLICE_SECONDS if is_ahead else TIME_SLICE_SECONDS

    def _next_of_each(self) -> list[QueuedJob]:
        return [jobs[0] for jobs in self._waiting.values()]

    def _used_by(self, queued: QueuedJob) -> float:
        return self._usage.get(queued.asker, 0.0)

    def _dispatch(self) -> None:
        for engine, running in self._engines.items():
            if running is None and self._waiting:
                askers = len({queued.asker for queued in self._next_of_each()})
                queued = min(self._next_of_each(), key=self._used_by)
                self._unqueue(queued)
                job = queued.job
                job.job = next(self._numbers)
                job.seconds = max(job.seconds / askers, min(job.seconds, SHORTEST_SECONDS))
                queued.attempts += 1
                queued.started, queued.is_stopping = self._now(), False
                self._engines[engine] = queued
                engine.send(job)

    def _unqueue(self, queued: QueuedJob) -> None:
        self._waiting[queued.owner].remove(queued)
        if not self._waiting[queued.owner]:
            del self._waiting[queued.owner]

    def _stop(self, engine: Client, queued: QueuedJob) -> None:
        if not queued.is_stopping:
            queued.is_stopping = True
            engine.send(m.StopJob(job=queued.job.job))
