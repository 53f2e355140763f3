"""The server's own engine: it plays many matches at once, and answers requests for analysis."""

import asyncio
import logging
import math
import os
from collections.abc import Callable

from harary_clients.analysis import ANALYSTS
from harary_clients.bots.engine_bot import clock_limits, usable_seconds
from harary_clients.bots.scheduler import Scheduler
from harary_clients.sdk.connection import Connection
from harary_clients.sdk.seating import Seating
from harary_clients.sdk.state import State
from harary_engine import Choice, Engine, HararyError, Limits, Stop, load_game
from harary_engine.play.limits import thinking_time
from harary_protocol.messages import (
    ENGINE,
    PROTOCOL_VERSION,
    Findings,
    Hello,
    Job,
    JobDone,
    StopJob,
    Welcome,
)

MOST_WORKERS = 4
PLAY_TABLES_MB = 64
ANALYSIS_TABLE_MB = 16
# However generous the clock, a person is waiting.
LONGEST_THOUGHT = 5.0
# While moves queue up, each is answered within this time of its arrival.
BUSY_REPLY_SECONDS = 1.2
# A puzzle's search that has seen this much and found no way was not merely cut short.
HOPELESS_NODES = 100_000
LONGEST_EXCUSE = 500

log = logging.getLogger(__name__)


class EngineService:
    """Making one compiles or loads all that it needs, so that no clock pays for it."""

    def __init__(self) -> None:
        workers = min(os.cpu_count() or 1, MOST_WORKERS)
        engines = [Engine(table_mb=PLAY_TABLES_MB // workers) for _ in range(workers)]
        self._scheduler = Scheduler(engines)
        # Analysis has an engine and a thread to itself, so a move never waits for it.
        self._analyst = Engine(table_mb=ANALYSIS_TABLE_MB)
        self._analyst_is_free = asyncio.Lock()
        self._jobs: dict[Stop, int] = {}

    async def serve(
        self, url: str, secret: str, on_welcome: Callable[[], None] = lambda: None
    ) -> None:
        """Work for the server at `url` until cancelled."""
        hello = Hello(protocol=PROTOCOL_VERSION, name=ENGINE, secret=secret)
        async with (
            Connection(url, hello) as connection,
            Seating(connection, self, _report_resignation) as seating,
        ):
            on_welcome()
            answers: set[asyncio.Task[None]] = set()
            try:
                async for message in connection:
                    seating.handle(message)
                    if isinstance(message, Job):
                        self._jobs[stop := Stop()] = message.job
                        answer = asyncio.create_task(self._answer(connection, message, stop))
                        answers.add(answer)
                        answer.add_done_callback(answers.discard)
                    elif isinstance(message, StopJob):
                        self._stop_jobs(only=message.job)
                    elif isinstance(message, Welcome):
                        self._forget_jobs()
            finally:
                self._forget_jobs()

    async def move(self, state: State) -> str:
        def choose(engine: Engine, seconds: float, stop: Stop) -> str:
            limits = Limits(seconds=seconds)
            choice = engine.choose(state.position, limits, level=state.start.level, stop=stop)
            if state.game.is_puzzle and _is_hopeless(choice):
                raise HararyError(f"it has no solution for {state.start.title}")
            return choice.move

        seconds = min(thinking_time(clock_limits(state)) or 0.0, LONGEST_THOUGHT)
        latest = usable_seconds(state)
        # Time spent in the queue comes off the clock too.
        due = min(seconds, BUSY_REPLY_SECONDS)
        return await self._scheduler.run(
            choose, seconds, due, math.inf if latest is None else latest
        )

    async def game_over(self, state: State) -> None:
        pass

    async def _answer(self, connection: Connection, job: Job, stop: Stop) -> None:
        done = JobDone(job=job.job)
        try:
            async with self._analyst_is_free:
                done.findings = await asyncio.to_thread(self._analyse, job, stop)
        except Exception as error:
            if not isinstance(error, HararyError):
                log.exception("The engine failed to analyse a position.")
            done.error = str(error)[:LONGEST_EXCUSE] or type(error).__name__
        if self._jobs.pop(stop, None) is not None:
            await connection.send(done)

    def _analyse(self, job: Job, stop: Stop) -> Findings:
        position = load_game(job.game, job.definition).position(job.moves)
        return ANALYSTS[job.kind](self._analyst, position, job.seconds, stop)

    def _stop_jobs(self, only: int) -> None:
        for stop, number in self._jobs.items():
            if number == only:
                stop.set()

    def _forget_jobs(self) -> None:
        """The server hands out afresh the jobs of a connection that has ended."""
        for stop in self._jobs:
            stop.set()
        self._jobs.clear()


def _is_hopeless(choice: Choice) -> bool:
    """Whether to spare the other player a wait while the engine wanders up to the move cap."""
    return choice.result == "unsolvable" or (
        choice.result == "unknown" and choice.nodes >= HOPELESS_NODES
    )


def _report_resignation(error: HararyError) -> None:
    log.info("The engine resigns: %s", error)
