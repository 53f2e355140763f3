"""The processes of one player: as many as it has games at once, each kept for the next game."""

import asyncio
import logging

from harary_clients.connection.state import State
from harary_clients.players.faults import PlayerError
from harary_clients.players.gomocup import GomocupRunner, gomocup_game
from harary_clients.players.idle import EXIT_SECONDS, IdleRunners
from harary_clients.players.installing import Installation
from harary_clients.players.logs import Log
from harary_clients.players.runner import FLUSH_HINT, Runner
from harary_clients.players.stdio import HostedRunner, ProgramRunner
from harary_engine import Game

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
    def __init__(self, installation: Installation, log: Log, idle: IdleRunners) -> None:
        self._installation, self.log, self._idle = installation, log, idle
        self.spec = installation.spec
        self.problem = installation.problem
        """Why no process of it can start, once that is known."""
        self._runners: set[Runner] = set()
        self._has_started = self._has_moved = False
        self._failed_starts = 0
        self._silences: dict[str, PlayerError] = {}

    async def take(self, game: Game, seed: int | None = None) -> Runner:
        """A process that is ready for `game`. Hand it to `give_back` afterwards.

        With a `seed`, random and greedy play a game that can be repeated.
        """
        while runner := await self._idle.take(self._runners):
            try:
                await runner.prepare(game, seed)
            except PlayerError:
                # It may only have ended badly after its last game; a new one decides.
                await self._retire(runner)
            else:
                return runner
        return await self._start(game, seed)

    async def give_back(self, runner: Runner) -> None:
        self._has_moved |= runner.games_answered > 0
        if runner.silence and not self._has_moved and runner.needs_startup:
            # Its first move is its sign of having started, though another game may suit it better.
            message = f"made no move in an earlier game, so is not started again: {runner.silence}"
            self._silences[runner.game_name] = PlayerError("no_start", message)
        if runner.owes_move or not (runner.is_alive and self._idle.keep(runner, self._runners)):
            await self._retire(runner, 0.0 if runner.owes_move else EXIT_SECONDS)

    async def close(self) -> None:
        try:
            await asyncio.gather(
                *(self._retire(r, EXIT_SECONDS * self._idle.drop(r)) for r in self._runners)
            )
        finally:
            self._installation.remove()

    async def _start(self, game: Game, seed: int | None) -> Runner:
        if problem := self.problem or (None if self._has_moved else self._silences.get(game.name)):
            raise problem.with_traceback(None)
        if self.spec.kind == "gomocup":
            gomocup_game(game, self.spec.name)
        runner = _RUNNERS[self.spec.kind](self._installation, self.log)
        self._runners.add(runner)
        try:
            await runner.prepare(game, seed)
        except PlayerError as error:
            await self._retire(runner)
            self._failed_starts += 1
            never_starts = runner.silence and not self._has_started
            if never_starts or self._failed_starts >= MOST_FAILED_STARTS:
                self.problem = error
            raise
        self._has_started, self._failed_starts = True, 0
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
