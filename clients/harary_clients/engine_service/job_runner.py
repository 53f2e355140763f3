"""The server's requests for analysis, answered on threads and an engine of their own."""

import asyncio
import logging
import threading

from harary_clients.connection.connection import Connection
from harary_clients.engine_service.analysts import ANALYSTS, as_message
from harary_clients.engine_service.watchdog import Watchdog
from harary_clients.engine_service.workbench import Workbench
from harary_engine import Engine, HararyError, Stop, load_game
from harary_protocol.codec import encode
from harary_protocol.messages import Job, JobDone, Reply, StopJob, StudyJob, Welcome

LONGEST_ERROR = 500
# The server would close the connection on a message of more than 1 MiB.
LARGEST_ANSWER = 1_040_000

log = logging.getLogger(__name__)


class JobRunner:
    """Give it each message from the connection. The server sends one search at a time."""

    def __init__(self, connection: Connection, engine: Engine, watchdog: Watchdog) -> None:
        self._connection, self._engine, self._watchdog = connection, engine, watchdog
        # After a reconnection, a job may come while the last is still stopping.
        self._engine_lock = threading.Lock()
        self._workbench = Workbench()
        self._running: dict[int, tuple[Stop, asyncio.Task[None]]] = {}

    def handle(self, message: Reply) -> None:
        if isinstance(message, Job | StudyJob):
            stop = Stop()
            self._running[message.job] = stop, asyncio.create_task(self._work(message, stop))
        elif isinstance(message, StopJob) and message.job in self._running:
            self._running[message.job][0].set()
        elif isinstance(message, Welcome):
            self.close()  # The server hands out afresh the job of a connection that has ended.

    def close(self) -> None:
        while self._running:
            _, (stop, answer) = self._running.popitem()
            stop.set()
            answer.cancel()

    async def _work(self, job: Job | StudyJob, stop: Stop) -> None:
        try:
            done = await asyncio.to_thread(self._answer, job, stop)
            if len(encode(done)) > LARGEST_ANSWER:
                raise HararyError("the answer is too large for a message")
        except Exception as error:
            if not isinstance(error, HararyError):
                log.exception("The engine failed to analyse a position.")
            done = JobDone(job=job.job, error=str(error)[:LONGEST_ERROR] or type(error).__name__)
        await self._connection.send(done)
        del self._running[job.job]

    def _answer(self, job: Job | StudyJob, stop: Stop) -> JobDone:
        with self._watchdog.allowing(job.seconds):
            if isinstance(job, StudyJob):
                return JobDone(job=job.job, report=self._workbench.answer(job, stop))
            position = load_game(job.game, job.definition).position(job.moves)
            with self._engine_lock:
                findings = ANALYSTS[job.kind](self._engine, position, job.seconds, stop)
            return JobDone(job=job.job, findings=as_message(findings))
