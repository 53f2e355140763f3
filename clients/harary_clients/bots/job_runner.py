"""The server's requests for analysis, answered on a thread and an engine of their own."""

import asyncio
import logging

from harary_clients.analysis import ANALYSTS
from harary_clients.sdk.connection import Connection
from harary_engine import Engine, HararyError, Stop, load_game
from harary_protocol.messages import Findings, Job, JobDone, Reply, StopJob, Welcome

LONGEST_EXCUSE = 500

log = logging.getLogger(__name__)


class JobRunner:
    """Give it each message from the connection. The server sends one job at a time."""

    def __init__(self, connection: Connection, engine: Engine) -> None:
        self._connection, self._engine = connection, engine
        self._stop = Stop()
        self._answer: asyncio.Task[None] | None = None

    def handle(self, message: Reply) -> None:
        if isinstance(message, Job):
            self._stop = Stop()
            self._answer = asyncio.create_task(self._work(message, self._stop))
        elif isinstance(message, StopJob):
            self._stop.set()
        elif isinstance(message, Welcome):
            self.close()  # The server hands out afresh the job of a connection that has ended.

    def close(self) -> None:
        self._stop.set()
        if self._answer:
            self._answer.cancel()

    async def _work(self, job: Job, stop: Stop) -> None:
        done = JobDone(job=job.job)
        try:
            done.findings = await asyncio.to_thread(self._analyse, job, stop)
        except Exception as error:
            if not isinstance(error, HararyError):
                log.exception("The engine failed to analyse a position.")
            done.error = str(error)[:LONGEST_EXCUSE] or type(error).__name__
        await self._connection.send(done)

    def _analyse(self, job: Job, stop: Stop) -> Findings:
        position = load_game(job.game, job.definition).position(job.moves)
        return ANALYSTS[job.kind](self._engine, position, job.seconds, stop)
