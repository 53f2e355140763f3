"""The queues for the engines' analysis. Those who ask take turns, however much each has asked."""

from collections import OrderedDict, deque
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from itertools import count

from harary_protocol import messages as m
from harary_protocol.server.client import Client

SHORTEST_SECONDS = 0.25
# A job that has run this long is asked for what it has, if someone else is waiting.
TIME_SLICE_SECONDS = 3.0
# A job that two engines died of is not tried on a third.
MOST_ATTEMPTS = 2


@dataclass(eq=False)
class QueuedJob:
    job: m.Job | m.StudyJob
    owner: Hashable
    on_done: Callable[[m.JobDone], None]
    request: m.Request | None = None
    attempts: int = 0
    started: float = 0.0
    is_stopping: bool = False
    is_wanted: bool = True


class AnalysisQueue:
    """What needs no search has a queue of its own, so that it is answered at once."""

    def __init__(self, now: Callable[[], float]) -> None:
        numbers = count(1)
        self._searches, self._checks = _FairQueue(now, numbers), _FairQueue(now, numbers)
        self._queues = self._searches, self._checks

    def jobs_of(self, owner: Hashable) -> list[QueuedJob]:
        return [queued for queue in self._queues for queued in queue.jobs_of(owner)]

    def submit(self, queued: QueuedJob) -> None:
        self._queue_for(queued).submit(queued)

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
        self._searches.tick()

    def _queue_for(self, queued: QueuedJob) -> "_FairQueue":
        is_check = isinstance(queued.request, m.CheckPairing | m.ReadProof)
        return self._checks if is_check else self._searches


class _FairQueue:
    """Each engine has one of its jobs at a time."""

    def __init__(self, now: Callable[[], float], numbers: Iterator[int]) -> None:
        self._now, self._numbers = now, numbers
        self._waiting: OrderedDict[Hashable, deque[QueuedJob]] = OrderedDict()
        self._engines: dict[Client, QueuedJob | None] = {}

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
        if queued.owner in self._waiting:
            self._waiting.move_to_end(queued.owner)
        self._dispatch()
        if queued.is_wanted:
            queued.on_done(request)

    def tick(self) -> None:
        for engine, queued in self._engines.items():
            is_long = queued and self._now() - queued.started > TIME_SLICE_SECONDS
            if queued and is_long and self._waiting.keys() - {queued.owner}:
                self._stop(engine, queued)

    def _dispatch(self) -> None:
        for engine, running in self._engines.items():
            if running is None and self._waiting:
                askers = len(self._waiting)
                queued = next(iter(self._waiting.values()))[0]
                self._waiting.move_to_end(queued.owner)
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
