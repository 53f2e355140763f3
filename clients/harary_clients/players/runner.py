"""What every kind of local player offers: one process, which plays one game at a time."""

import asyncio
from abc import ABC, abstractmethod

from msgspec.structs import replace

from harary_clients.connection.state import State
from harary_clients.players.faults import PlayerError, Reason
from harary_clients.players.installing import Installation
from harary_clients.players.logs import Log
from harary_clients.players.process import Process
from harary_clients.players.reaper import LISTS_CHILDREN
from harary_clients.players.restrictions import Usage
from harary_engine import Game, IllegalMoveError
from harary_engine.errors import quoted
from harary_protocol.messages import Clock, Clocks

# A built-in's start may include the engine's first compile.
BUILTIN_STARTUP = 600.0
LATE_SECONDS = 0.5
FLUSH_HINT = (
    "end each move with a newline and flush: print(move, flush=True), System.out.flush(), "
    "fflush(stdout)"
)


class Runner(ABC):
    def __init__(self, installation: Installation, log: Log) -> None:
        self._installation, self.log = installation, log
        self.spec, self.restrictions = installation.spec, installation.restrictions
        self.game_name = ""
        """The game that it was last prepared for."""
        self.games_answered = 0
        """In how many games this process has made a move."""
        self.owes_move = False
        self.silence = ""
        """Why its move did not come, if it did not even come late."""
        self._process: Process | None = None
        self._answered_match: str | None = None
        self._stray_line = ""
        self._expanded: int | None = None
        self._cpu_at_start = self._cpu_at_last_move = 0.0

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

    @property
    def usage(self) -> Usage:
        """Since it became ready for this game."""
        if self.process.is_in_container:
            return Usage(None, self._expanded)
        return Usage(round(self._cpu_seconds() - self._cpu_at_start, 3), self._expanded)

    async def prepare(self, game: Game, seed: int | None) -> None:
        """Get ready for a game, before any clock runs."""
        limit = BUILTIN_STARTUP if self.spec.kind == "builtin" else self.restrictions.startup
        try:
            async with asyncio.timeout(limit):
                if not self.is_alive:
                    await self._launch()
                self.process.resume()
                self.process.begin_turn()
                await self._get_ready(game, seed)
        except TimeoutError:
            self.silence = f"was not ready within the {limit:g} s allowed for start-up"
            details = self._process.stderr_tail if self._process else ""
            message = self._quoting(f"{self.silence}; {self._startup_fix}")
            raise PlayerError("no_start", message, details) from None
        except PlayerError as error:
            reason: Reason = "memory" if error.reason == "memory" else "no_start"
            raise PlayerError(reason, self._quoting(str(error)), error.details) from None
        self.process.memory_mb = self.restrictions.memory_mb
        self.game_name = game.name
        self._cpu_at_start = self._cpu_at_last_move = self._cpu_seconds()

    async def move(self, state: State) -> str:
        """Its legal move, or a `PlayerError`."""
        try:
            return await self._move(_showing_cpu_time(state, self.restrictions.cpu_time))
        except PlayerError as error:
            raise PlayerError(error.reason, self._quoting(str(error)), error.details) from None

    async def move_within(self, state: State, seconds: float) -> str:
        """`move`, where no server keeps the time."""
        startup = (self.restrictions.startup or 0) * (self.needs_startup and self._is_new(state))
        try:
            return await asyncio.wait_for(self.move(state), seconds + startup)
        except TimeoutError:
            message = f"made no move in {seconds:g} s: {await self.explain_silence(state, None)}"
            reason: Reason = "time" if state.start.clock else "hang"
            raise PlayerError(reason, message, self.process.stderr_tail) from None

    async def _move(self, state: State) -> str:
        self.owes_move, self._stray_line = True, ""
        self.process.begin_turn()
        deadline = self.process.cpu_deadline = self._cpu_deadline()
        try:
            await self._ask(state)
            move = await self._read_move(state)
        finally:
            self.process.cpu_deadline = None
        if deadline:
            self._cpu_at_last_move = self._cpu_seconds()
            if self._cpu_at_last_move > deadline[0]:
                raise PlayerError("time", deadline[1], self.process.stderr_tail)
        self.owes_move = False
        if self._is_new(state):
            self._answered_match = state.match
            self.games_answered += 1
        return move

    @abstractmethod
    def game_over(self, state: State) -> None:
        """Tell it the result."""

    async def explain_silence(self, asked: State, final: State | None) -> str:
        """Why no move came in time, as far as can be seen. The process is of no use afterwards."""
        move = await self._late_move(asked)
        unfinished = self.process.unfinished_line
        if final:
            self.game_over(final)
        if move:
            return self._quoting(f"its move {move} came too late; {self._lateness_fix}")
        self.silence = self._quoting(await self._why_silent(asked, unfinished))
        return self.silence

    async def stop(self, grace: float = 0.0) -> None:
        if self._process:
            await self._process.stop(grace)

    @property
    def _startup_fix(self) -> str:
        return "do less when the file is imported"

    @property
    def _lateness_fix(self) -> str:
        return "think for less time"

    async def _why_silent(self, asked: State, unfinished: str) -> str:
        self.process.close_input()
        if move := await self._late_move(asked):
            cause = "had no newline" if unfinished else "appeared only when its input ended"
            return f"its move {move} {cause}; {FLUSH_HINT}"
        if stray := self._stray_line or unfinished:
            return f"it printed {quoted(stray)}, which is no move; {FLUSH_HINT}"
        return f"it is too slow, or stuck, or its move is still in a buffer; {FLUSH_HINT}"

    def _quoting(self, message: str) -> str:
        words = self._process.last_words if self._process else ""
        is_quoted = repr(words) in message
        return f"{message}. It last said {words!r}" if words and not is_quoted else message

    def _is_new(self, state: State) -> bool:
        """Whether this process has made no move in the match."""
        return state.match != self._answered_match

    def _cpu_seconds(self) -> float:
        if LISTS_CHILDREN:
            self.process.family.adopt_descendants()
        return self.process.family.cpu_seconds()

    def _cpu_deadline(self) -> tuple[float, str] | None:
        limit = self.restrictions.cpu_time
        if not limit or self.spec.kind == "builtin":
            return None
        startup = (self.restrictions.startup or 0) * (
            self.needs_startup and not self.games_answered
        )
        return (
            self._cpu_at_last_move + limit + self.restrictions.margin + startup,
            f"used over {limit:g} s of CPU time for a move; {self._lateness_fix}, "
            "and leave no thread or process running between moves",
        )

    async def _launch(self) -> None:
        await self.stop()
        self._process = await Process.start(self._installation.launch(), self.log)
        self._cpu_at_start = self._cpu_at_last_move = 0.0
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


def _showing_cpu_time(state: State, seconds: float | None) -> State:
    """Without a clock, the limit on CPU time is shown as one, so that a bot can plan by it."""
    if not seconds or state.start.clock:
        return state
    clocks = Clocks(first=seconds, second=seconds, running=[state.seat] if state.seat else [])
    start = replace(state.start, clock=Clock(per_move=seconds))
    return State(start, replace(state.message, clocks=clocks), state)


def legal_move(text: str, state: State) -> str:
    if text in state.message.legal:
        return text
    try:
        return str(state.position.play(text).last_move)
    except IllegalMoveError as error:
        raise PlayerError(
            "illegal_move", f"made an illegal move: {error}", f"The position:\n{state.position}"
        ) from None
