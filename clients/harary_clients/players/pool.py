"""The processes of one player: as many as it has games at once, each kept for the next game."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager

from harary_clients.connection.state import State
from harary_clients.players.faults import PlayerError
from harary_clients.players.gomocup import GomocupRunner
from harary_clients.players.installing import installed
from harary_clients.players.logs import Log
from harary_clients.players.runner import FLUSH_HINT, Restrictions, Runner
from harary_clients.players.spec import PlayerSpec
from harary_clients.players.stdio import HostedRunner, ProgramRunner
from harary_engine import Game

EXIT_SECONDS = 1.0
MOST_FAILED_STARTS = 3
# Without a clock, a program that forgets to flush its first move would be awaited in silence.
SILENT_SECONDS = 10.0
_RUNNERS: dict[str, type[Runner]] = {
    "builtin": HostedRunner,
    "python": HostedRunner,
    "program": ProgramRunner,
    "gomocup": GomocupRunner,
}

log = logging.getLogger(__name__)


class Pool:
    def __init__(
        self, spec: PlayerSpec, restrictions: Restrictions, log: Log, most_idle: int = 1
    ) -> None:
        self.spec, self.log = spec, log
        self._restrictions, self._most_idle = restrictions, most_idle
        self._runners: set[Runner] = set()
        self._idle: list[Runner] = []
        self._copies = ExitStack()
        self._hopeless: PlayerError | None = None
        self._failed_starts = 0

    async def install(self) -> None:
        """Copy and build a submission. If that fails, so does every `take`."""
        try:
            self.spec = await installed(self.spec, self._copies, self.log)
        except PlayerError as error:
            self._hopeless = error

    async def take(self, game: Game, seed: int | None = None) -> Runner:
        """A process that is ready for `game`. Hand it to `give_back` afterwards.

        With a `seed`, random and greedy play a game that can be repeated.
        """
        while self._idle:
            runner = self._idle.pop()
            try:
                await runner.prepare(game, seed)
            except PlayerError:
                # It may only have ended badly after its last game; a new one decides.
                await self._retire(runner)
            else:
                return runner
        return await self._start(game, seed)

    async def give_back(self, runner: Runner) -> None:
        if runner.is_alive and not runner.owes_move and len(self._idle) < self._most_idle:
            self._idle.append(runner)
        else:
            await self._retire(runner, 0.0 if runner.owes_move else EXIT_SECONDS)

    async def close(self) -> None:
        with self._copies:
            await asyncio.gather(
                *(
                    self._retire(runner, EXIT_SECONDS if runner in self._idle else 0.0)
                    for runner in self._runners
                )
            )

    async def _start(self, game: Game, seed: int | None) -> Runner:
        if self._hopeless:
            raise self._hopeless.with_traceback(None)
        runner = _RUNNERS[self.spec.kind](self.spec, self._restrictions, self.log)
        self._runners.add(runner)
        try:
            await runner.prepare(game, seed)
        except PlayerError as error:
            await self._retire(runner)
            self._failed_starts += 1
            if self._failed_starts >= MOST_FAILED_STARTS:
                self._hopeless = error
            raise
        self._failed_starts = 0
        return runner

    async def _retire(self, runner: Runner, grace: float = 0.0) -> None:
        await runner.stop(grace)
        self._runners.discard(runner)


class PooledPlayer:
    """Plays any number of matches at once, each in a process of the pool."""

    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._runners: dict[str, Runner] = {}

    async def move(self, state: State) -> str:
        runner = self._runners.get(state.match)
        if runner and runner.owes_move:
            # Its turn was taken back, so its answer would be for another position.
            await self._pool.give_back(self._runners.pop(state.match))
        if state.match not in self._runners:
            self._runners[state.match] = await self._pool.take(state.game)
        runner, name = self._runners[state.match], self._pool.spec.name
        notice = f"{name} has not moved yet; if it is not still thinking, {FLUSH_HINT}"
        hint = asyncio.get_running_loop().call_later(SILENT_SECONDS, log.warning, notice)
        if runner.games_answered or isinstance(runner, HostedRunner):
            hint.cancel()
        try:
            return await runner.move(state)
        except PlayerError as error:
            raise PlayerError(error.reason, f"{name}: {error}", error.details) from None
        finally:
            hint.cancel()

    async def game_over(self, state: State) -> None:
        if runner := self._runners.pop(state.match, None):
            runner.game_over(state)
            await self._pool.give_back(runner)


@asynccontextmanager
async def open_player(spec: PlayerSpec, game: Game | None = None) -> AsyncIterator[PooledPlayer]:
    """A local player without limits. Given a `game`, it starts before any clock does."""
    pool = Pool(spec, Restrictions(), Log())
    try:
        await pool.install()
        if game:
            await pool.give_back(await pool.take(game))
        yield PooledPlayer(pool)
    finally:
        await pool.close()
