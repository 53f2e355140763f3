"""The server's own engine: it plays many matches at once, and answers requests for analysis."""

import asyncio
import ctypes
import logging
import platform
import sys
from collections.abc import Callable
from pathlib import Path

from harary_clients.connection.connection import Connection
from harary_clients.connection.state import State
from harary_clients.connection.turns import TurnTaker
from harary_clients.engine_service.job_runner import JobRunner
from harary_clients.engine_service.scheduler import Scheduler
from harary_clients.engine_service.watchdog import Watchdog
from harary_clients.players.engine_bot import clock_limits, usable_seconds
from harary_engine import Choice, Engine, HararyError, Limits, Stop
from harary_engine.analysis.merit import ranked_moves
from harary_engine.cores import usable_cores
from harary_engine.kernel.compiler import PARTS, prepare
from harary_engine.play.limits import thinking_time
from harary_protocol.messages import ENGINE, PROTOCOL_VERSION, Hello

# Each search may also take a solver's table, and the process has to stay under 350 MB.
MOST_WORKERS = 2
PLAY_TABLE_MB = 16
ANALYSIS_TABLE_MB = 16
# However generous the clock, a person is waiting.
LONGEST_THOUGHT = 5.0
# While moves queue up, each is answered within this time of its arrival.
BUSY_REPLY_SECONDS = 1.0
# The parts of the clock within which a search must end: in a queue, and otherwise.
BUSY_CLOCK_SHARE, SEARCH_CLOCK_SHARE = 0.5, 0.9
# A puzzle's search that has seen this much and found no way was not merely cut short.
HOPELESS_NODES = 100_000
# While a search's thread runs Python, each read and write waits this long for its turn.
THREAD_SWITCH_SECONDS = 0.0005
M_MMAP_THRESHOLD = -3
RETURNED_BLOCK_BYTES = 1 << 20

log = logging.getLogger(__name__)


class EngineService:
    """Making one compiles or loads all that it needs, so that no clock pays for it."""

    def __init__(self, book: Path | None = None) -> None:
        _tune_process()
        prepare(*PARTS, wait_for_others=False)
        workers = min(usable_cores(), MOST_WORKERS)
        engines = [Engine(table_mb=PLAY_TABLE_MB, book=book) for _ in range(workers)]
        self._scheduler = Scheduler(engines)
        # Analysis has an engine and a thread to itself, so a move never waits for it.
        self._analyst = Engine(table_mb=ANALYSIS_TABLE_MB, book=book)
        self._watchdog = Watchdog()

    async def serve(
        self,
        url: str,
        secret: str,
        on_welcome: Callable[[], object] = lambda: None,
        heartbeat: Callable[[], object] = lambda: None,
    ) -> None:
        """Work for the server at `url` until cancelled, calling `heartbeat` while all is well."""
        hello = Hello(protocol=PROTOCOL_VERSION, name=ENGINE, secret=secret)
        async with (
            Connection(url, hello) as connection,
            TurnTaker(connection, self, on_fault=lambda reason_to_resign: None) as turns,
        ):
            on_welcome()
            jobs = JobRunner(connection, self._analyst, self._watchdog)
            watching = asyncio.create_task(self._watch(connection, heartbeat))
            try:
                async for message in connection:
                    turns.handle(message)
                    jobs.handle(message)
            finally:
                jobs.close()
                watching.cancel()

    async def _watch(self, connection: Connection, heartbeat: Callable[[], object]) -> None:
        await self._watchdog.watch(heartbeat)
        # Said now, because the stuck thread keeps the process from ending.
        log.error("A search will not stop, so this engine leaves its games to another.")
        connection.interrupt(HararyError("a search would not stop"))

    async def move(self, state: State) -> str:
        def choose(engine: Engine, seconds: float, stop: Stop) -> str:
            limits = Limits(seconds=seconds)
            with self._watchdog.allowing(seconds):
                choice = engine.choose(state.position, limits, level=state.start.level, stop=stop)
            if state.game.is_puzzle and _is_hopeless(choice):
                raise HararyError(f"it has no solution for {state.start.title}")
            return choice.move

        seconds = min(thinking_time(clock_limits(state)) or 0.0, LONGEST_THOUGHT)
        latest = usable_seconds(state)
        if latest is None:
            return await self._scheduler.run(choose, seconds, BUSY_REPLY_SECONDS)
        due = min(BUSY_REPLY_SECONDS, seconds, BUSY_CLOCK_SHARE * latest)
        try:
            async with asyncio.timeout(latest):
                return await self._scheduler.run(choose, seconds, due, SEARCH_CLOCK_SHARE * latest)
        except TimeoutError:
            # On an overloaded machine, a move without search is better than a loss on time.
            return ranked_moves(state.position)[0]

    async def game_over(self, state: State) -> None:
        pass


def _tune_process() -> None:
    sys.setswitchinterval(THREAD_SWITCH_SECONDS)
    if platform.libc_ver()[0] == "glibc":
        # Left to itself, it raises this threshold and then keeps each thread's freed tables.
        ctypes.CDLL(None).mallopt(M_MMAP_THRESHOLD, RETURNED_BLOCK_BYTES)


def _is_hopeless(choice: Choice) -> bool:
    """Whether to spare the other player a wait while the engine wanders up to the move cap."""
    return choice.result == "unsolvable" or (
        choice.result == "unknown" and choice.nodes >= HOPELESS_NODES
    )
