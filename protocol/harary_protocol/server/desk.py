"""The queues for the engines' analysis. Those who ask take turns, however much each has asked."""

from collections import OrderedDict, deque
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from itertools import count

from harary_protocol.messages import (
    CheckPairing,
    Job,
    JobDone,
    Ok,
    ReadProof,
    Request,
    StopJob,
    StudyJob,
)
from harary_protocol.server.client import Client

SHORTEST_SECONDS = 0.25
# A job that has run this long is asked for what it has, if someone else is waiting.
SECONDS_BEFORE_GIVING_WAY = 3.0
# A job that two engines died of is not tried on a third.
MOST_ATTEMPTS = 2


@dataclass(eq=False)
class Errand:
    job: Job | StudyJob
    owner: Hashable
    on_done: Callable[[JobDone], None]
    request: Request | None = None
    attempts: int = 0
    started: float = 0.0
    is_stopping: bool = False
    is_wanted: bool = True


class Desk:
    """What needs no search has a queue of its own, so that it is answered at once."""

    def __init__(self, now: Callable[[], float]) -> None:
        numbers = count(1)
        self._queues = self._searches, self._checks = _Queue(now, numbers), _Queue(now, numbers)

    def errands_of(self, owner: Hashable) -> list[Errand]:
        return [errand for queue in self._queues for errand in queue.errands_of(owner)]

    def submit(self, errand: Errand) -> None:
        self._queue_for(errand).submit(errand)

    def withdraw(self, errand: Errand) -> None:
        self._queue_for(errand).withdraw(errand)

    def arrive(self, engine: Client) -> None:
        for queue in self._queues:
            queue.arrive(engine)

    def leave(self, client: Client) -> None:
        for queue in self._queues:
            queue.leave(client)

    async def job_done(self, engine: Client, request: JobDone) -> None:
        engine.answer(request, Ok())
        for queue in self._queues:
            queue.finish(engine, request)

    def tick(self) -> None:
        self._searches.tick()

    def _queue_for(self, errand: Errand) -> "_Queue":
        is_check = isinstance(errand.request, CheckPairing | ReadProof)
        return self._checks if is_check else self._searches


class _Queue:
    """Each engine has one of its jobs at a time."""

    def __init__(self, now: Callable[[], float], numbers: Iterator[int]) -> None:
        self._now, self._numbers = now, numbers
        self._waiting: OrderedDict[Hashable, deque[Errand]] = OrderedDict()
        self._engines: dict[Client, Errand | None] = {}

    def errands_of(self, owner: Hashable) -> list[Errand]:
        running = [e for e in self._engines.values() if e and e.owner == owner and e.is_wanted]
        return [*running, *self._waiting.get(owner, ())]

    def submit(self, errand: Errand) -> None:
        self._waiting.setdefault(errand.owner, deque()).append(errand)
        self._dispatch()

    def withdraw(self, errand: Errand) -> None:
        errand.is_wanted = False
        if errand in self._waiting.get(errand.owner, ()):
            self._unqueue(errand)
        for engine, running in self._engines.items():
            if running is errand:
                self._stop(engine, errand)

    def arrive(self, engine: Client) -> None:
        self._engines[engine] = None
        self._dispatch()

    def leave(self, client: Client) -> None:
        for errand in self.errands_of(client):
            self.withdraw(errand)
        interrupted = self._engines.pop(client, None)
        if interrupted and interrupted.is_wanted:
            if interrupted.attempts < MOST_ATTEMPTS:
                self.submit(interrupted)
            else:
                excuse = "the engine stopped while it worked on this"
                interrupted.on_done(JobDone(job=interrupted.job.job, error=excuse))

    def finish(self, engine: Client, request: JobDone) -> None:
        errand = self._engines.get(engine)
        if errand is None or errand.job.job != request.job:
            return
        self._engines[engine] = None
        if errand.owner in self._waiting:
            self._waiting.move_to_end(errand.owner)
        self._dispatch()
        if errand.is_wanted:
            errand.on_done(request)

    def tick(self) -> None:
        for engine, errand in self._engines.items():
            is_long = errand and self._now() - errand.started > SECONDS_BEFORE_GIVING_WAY
            if errand and is_long and self._waiting.keys() - {errand.owner}:
                self._stop(engine, errand)

    def _dispatch(self) -> None:
        for engine, running in self._engines.items():
            if running is None and self._waiting:
                askers = len(self._waiting)
                errand = next(iter(self._waiting.values()))[0]
                self._waiting.move_to_end(errand.owner)
                self._unqueue(errand)
                job = errand.job
                job.job = next(self._numbers)
                job.seconds = max(job.seconds / askers, min(job.seconds, SHORTEST_SECONDS))
                errand.attempts += 1
                errand.started, errand.is_stopping = self._now(), False
                self._engines[engine] = errand
                engine.send(job)

    def _unqueue(self, errand: Errand) -> None:
        self._waiting[errand.owner].remove(errand)
        if not self._waiting[errand.owner]:
            del self._waiting[errand.owner]

    def _stop(self, engine: Client, errand: Errand) -> None:
        if not errand.is_stopping:
            errand.is_stopping = True
            engine.send(StopJob(job=errand.job.job))
