"""What every kind of local player offers: one process, which plays one game at a time."""

import asyncio
from abc import ABC, abstractmethod
from dataclasses import dataclass

from harary_clients.connection.state import State
from harary_clients.players.engine_ban import FORBID_ENGINE
from harary_clients.players.faults import PlayerError, Reason
from harary_clients.players.logs import Log
from harary_clients.players.process import Process
from harary_clients.players.spec import HOST, PlayerSpec
from harary_engine import Game, IllegalMoveError
from harary_engine.errors import quoted

# A built-in's start may include the engine's first compile.
BUILTIN_STARTUP = 600.0
LATE_SECONDS = 0.5
FLUSH_HINT = (
    "end each move with a newline and flush: print(move, flush=True), System.out.flush(), "
    "fflush(stdout)"
)


@dataclass(frozen=True)
class Restrictions:
    startup: float | None = None
    """Seconds to become ready."""
    memory_mb: int | None = None
    forbid_engine: bool = False


class Runner(ABC):
    def __init__(self, spec: PlayerSpec, restrictions: Restrictions, log: Log) -> None:
        self.spec, self.restrictions, self.log = spec, restrictions, log
        self.games_answered = 0
        """In how many games this process has made a move."""
        self.owes_move = False
        self._process: Process | None = None
        self._answered_match: str | None = None
        self._stray_line = ""

    @property
    def process(self) -> Process:
        assert self._process is not None
        return self._process

    @property
    def is_alive(self) -> bool:
        return self._process is not None and not self._process.fault

    @property
    def needs_startup(self) -> bool:
        """Whether its next move may have to wait for the process to start."""
        return self.games_answered == 0

    async def prepare(self, game: Game, seed: int | None) -> None:
        """Get ready for a game, before any clock runs."""
        limit = BUILTIN_STARTUP if self.spec.kind == "builtin" else self.restrictions.startup
        try:
            async with asyncio.timeout(limit):
                if not self.is_alive:
                    await self._launch()
                self.process.begin_turn()
                await self._get_ready(game, seed)
        except TimeoutError:
            raise PlayerError(
                "no_start",
                f"was not ready within the {limit:g} s allowed for start-up; {self._startup_fix}",
                self._process.stderr_tail if self._process else "",
            ) from None
        except PlayerError as error:
            reason: Reason = "memory" if error.reason == "memory" else "no_start"
            raise PlayerError(reason, str(error), error.details) from None
        self.process.memory_mb = self.restrictions.memory_mb

    async def move(self, state: State) -> str:
        """Its legal move, or a `PlayerError`."""
        self.owes_move, self._stray_line = True, ""
        self.process.begin_turn()
        await self._ask(state)
        move = await self._read_move(state)
        self.owes_move = False
        if state.match != self._answered_match:
            self._answered_match = state.match
            self.games_answered += 1
        return move

    @abstractmethod
    def game_over(self, state: State) -> None:
        """Tell it the result."""

    async def explain_silence(self, asked: State, final: State) -> str:
        """Why no move came in time, as far as can be seen. The process is of no use afterwards."""
        if move := await self._late_move(asked):
            self.game_over(final)
            return f"its move {move} came too late; think for less time"
        unfinished = self.process.unfinished_line
        self.game_over(final)
        self.process.close_input()
        if move := await self._late_move(asked):
            cause = "had no newline" if unfinished else "appeared only when its input ended"
            return f"its move {move} {cause}; {FLUSH_HINT}"
        if stray := self._stray_line or unfinished:
            return f"it printed {quoted(stray)}, which is no move; {FLUSH_HINT}"
        return f"it is too slow, or stuck, or its move is still in a buffer; {FLUSH_HINT}"

    async def stop(self, grace: float = 0.0) -> None:
        if self._process:
            await self._process.stop(grace)

    @property
    def _startup_fix(self) -> str:
        return "do less when the file is imported"

    async def _launch(self) -> None:
        await self.stop()
        command = self.spec.command
        if self.restrictions.forbid_engine and command[: len(HOST)] == HOST:
            command += (FORBID_ENGINE,)
        self._process = await Process.start(command, self.spec.folder, self.log)
        self.games_answered, self._answered_match = 0, None
        if self.spec.kind != "builtin":
            self._process.memory_mb = self.restrictions.memory_mb

    async def _read_move(self, state: State) -> str:
        while True:
            line = await self.process.read_line()
            if move := self._move_in(line, state):
                return move
            if line:
                self._stray_line = line
                self.log.write(f"{line}\n".encode())

    async def _late_move(self, state: State) -> str | None:
        try:
            return await asyncio.wait_for(self._read_move(state), LATE_SECONDS)
        except (TimeoutError, PlayerError):
            return None

    @abstractmethod
    async def _get_ready(self, game: Game, seed: int | None) -> None:
        """Wait for whatever sign of readiness this kind of player gives."""

    @abstractmethod
    async def _ask(self, state: State) -> None:
        """Send the turn."""

    @abstractmethod
    def _move_in(self, line: str, state: State) -> str | None:
        """The move that a line of output makes, or None if it is only talk."""


def legal_move(text: str, state: State) -> str:
    if text in state.message.legal:
        return text
    try:
        return str(state.position.play(text).last_move)
    except IllegalMoveError as error:
        raise PlayerError(
            "illegal_move", f"made an illegal move: {error}", f"The position:\n{state.position}"
        ) from None
