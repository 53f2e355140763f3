"""One match: its rules, clocks and result. There is no I/O here, and the time is passed in.

A change takes two steps, so that it can be stored between them: an `after_...` method works out
the new `Progress` and changes nothing, and `adopt` makes it so. Seats are numbered from 0.
"""

from collections.abc import Collection, Iterable, Iterator
from math import inf
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from harary_engine.games import SEATS, Game, IllegalMoveError, Position
from harary_engine.games.base import play_and_forget
from harary_protocol.errors import ProtocolError
from harary_protocol.messages import Result
from harary_protocol.records.record import ABORTED
from harary_protocol.server.clocks import Timer
from harary_protocol.server.stored_match import PLAYING, MatchHeader, StoredLine, StoredProgress

T = TypeVar("T")

_MOVERS = {seat: bytes([number]) for number, seat in enumerate(SEATS)}


class Line(Struct, frozen=True):
    """A position, with all that a `state` says about it worked out once.

    Earlier positions are not kept, since each may be as large as the puzzle.
    """

    position: Position
    moves: list[str]
    movers: bytes
    """At a board, the seat that made each move."""
    ply: int
    status: str
    legal: list[str]
    details: dict[str, Any]

    @classmethod
    def at(cls, position: Position, moves: list[str], movers: bytes, ply: int) -> "Line":
        status = position.outcome.reason if position.outcome else PLAYING
        return cls(position, moves, movers, ply, status, position.legal_moves, position.describe())

    @classmethod
    def first(cls, game: Game) -> "Line":
        return cls.at(game.start(), [], b"", 0)

    def play(self, move: str) -> "Line":
        position = play_and_forget(self.position, move)
        moves = [*self.moves, position.last_move or move]
        return Line.at(position, moves, self.movers + _mover(self.position), self.ply + 1)

    def replay(self, moves: Iterable[str]) -> Iterator["Line | None"]:
        """Yields None after each of `moves`, so that the caller may pause, and then their line."""
        position, played, movers = self.position, self.moves.copy(), self.movers
        for move in moves:
            movers += _mover(position)
            try:
                position = play_and_forget(position, move)
            except IllegalMoveError as error:
                raise IllegalMoveError(f"move {len(played) + 1}: {error}") from None
            played.append(position.last_move or move)
            yield None
        yield Line.at(position, played, movers, len(played))


def _mover(position: Position) -> bytes:
    return b"" if position.game.is_puzzle else _MOVERS[position.turn]


class Progress(Struct, frozen=True):
    lines: tuple[Line, ...]
    """One that the players of a board game share, or one for each player of a puzzle."""
    timers: tuple[Timer, ...]
    result: Result | None

    @classmethod
    def restored(cls, progress: StoredProgress, replayed: Iterable[Line]) -> "Progress":
        lines = (
            replace(line, ply=stored.ply, status=stored.status)
            for line, stored in zip(replayed, progress.lines, strict=True)
        )
        return cls(tuple(lines), progress.timers, progress.result)

    def stored(self) -> StoredProgress:
        lines = [StoredLine(x.moves, x.ply, x.status, x.position.cost) for x in self.lines]
        return StoredProgress(lines, self.timers, self.result)


class Referee:
    """It begins paused: `hold` starts the clocks."""

    def __init__(
        self,
        header: MatchHeader,
        opening: Line,
        now: float,
        abandon_seconds: float | None = None,
        progress: Progress | None = None,
    ) -> None:
        self.header, self.opening = header, opening
        self.is_puzzle = opening.position.game.is_puzzle
        self.seats = range(len(header.players))
        self.is_race = self.is_puzzle and len(self.seats) > 1
        self.progress = progress or self._at_opening()
        self.on_turn: list[int] = []
        self.running: list[int] = []
        """The seats whose clocks have been counting down since `_since`."""
        self.deadline = inf
        """When a seat runs out of time or patience."""
        # An assignment waits for its student until it is closed.
        self._patience = inf if header.assignment else header.patience or abandon_seconds or inf
        self._paused = True
        self._excused: Collection[int] = ()
        self._since = now
        self._changed_at = [now for _ in self.progress.lines]
        self.adopt(self.progress, now)

    def line(self, seat: int) -> Line:
        return self.progress.lines[seat if self.is_puzzle else 0]

    def timers(self, now: float) -> tuple[Timer, ...]:
        if not self.running:
            return self.progress.timers
        spent = max(now - self._since, 0.0)
        return tuple(
            timer.after_spending(spent) if seat in self.running else timer
            for seat, timer in enumerate(self.progress.timers)
        )

    def idle_seconds(self, now: float) -> float:
        return now - max(self._changed_at)

    def check_ply(self, seat: int, ply: int | None) -> None:
        if self.progress.result:
            raise ProtocolError("match_over", "the match is over")
        current = self.line(seat).ply
        if ply is not None and ply != current:
            raise ProtocolError("stale_move", f"that answers ply {ply}; the match is at {current}")

    def check_turn(self, seat: int, ply: int) -> None:
        self.check_ply(seat, ply)
        if seat not in self.on_turn:
            raise ProtocolError("not_your_turn", "it is not your turn; wait for the next state")

    def undo_target(self, seat: int, ply: int | None) -> list[str]:
        """The moves before the seat's last one."""
        if not self.header.practice:
            raise ProtocolError("not_practice", "undo is only for practice games")
        self.check_ply(seat, ply)
        line = self.line(seat)
        kept = len(line.moves) - 1 if self.is_puzzle else line.movers.rfind(seat)
        if kept < len(self.opening.moves) or line.status != PLAYING:
            raise ProtocolError("nothing_to_undo", "you have no move to take back")
        return line.moves[:kept]

    def after_move(self, seat: int, line: Line, arrival: float) -> Progress:
        """`line` is the seat's line with its move played."""
        if seat in self.running and arrival > self._deadline_of(seat):
            return self.after_running_out(seat, arrival)
        cap = self.header.move_cap
        if cap and line.status == PLAYING and len(line.moves) >= cap:
            line = replace(line, status="move_cap")
        timers = self.timers(arrival)
        if self.header.clock or timers[seat].startup:
            timers = _with(timers, seat, timers[seat].after_moving(self.header.clock_of(seat)))
        return self._judged(self._lines_with(seat, line), timers)

    def after_undo(self, seat: int, line: Line, now: float) -> Progress:
        """`line` is that of the `undo_target`."""
        line = replace(line, ply=self.line(seat).ply + 1)
        timers = tuple(
            Timer(clock.per_move) if clock and clock.per_move else timer
            for timer, clock in zip(
                self.timers(now), map(self.header.clock_of, self.seats), strict=True
            )
        )
        return Progress(self._lines_with(seat, line), timers, None)

    def after_loss(self, seat: int, reason: str, now: float, detail: str | None = None) -> Progress:
        winner = SEATS[1 - seat] if len(self.seats) > 1 else None
        result = Result(winner=winner, reason=reason, detail=detail)
        return Progress(self.progress.lines, self.timers(now), result)

    def after_giving_up(self, seat: int, reason: str, now: float) -> Progress:
        """In an assignment's race each is marked alone, so the other goes on."""
        if self.is_race and self.header.assignment:
            return self.after_ending_run(seat, reason, now)
        return self.after_loss(seat, reason, now)

    def after_ending_run(self, seat: int, status: str, now: float) -> Progress:
        """A run of a puzzle that has ended already stays as it is."""
        line = self.line(seat)
        line = replace(line, status=status) if line.status == PLAYING else line
        return self._judged(self._lines_with(seat, line), self.timers(now))

    def after_abort(self, now: float, detail: str | None) -> Progress:
        result = Result(winner=None, reason=ABORTED, detail=detail)
        return Progress(self.progress.lines, self.timers(now), result)

    def next_to_run_out(self) -> int:
        return min(self.on_turn, key=self._deadline_of)

    def after_running_out(self, seat: int, now: float) -> Progress:
        if seat in self._excused and self.header.is_engine(seat):
            return self.after_abort(now, "no engine was connected")
        reason = "time" if seat in self.running else "abandoned"
        if not self.is_puzzle:
            return self.after_loss(seat, reason, now)
        return self.after_ending_run(seat, reason, now)

    def adopt(self, progress: Progress, now: float) -> None:
        for index, line in enumerate(progress.lines):
            if line is not self.progress.lines[index]:
                self._changed_at[index] = now
        self.progress, self._since = progress, now
        self.running, self.deadline = [], inf
        if progress.result:
            self.on_turn = []
        elif self.is_puzzle:
            self.on_turn = [seat for seat in self.seats if self.line(seat).status == PLAYING]
        else:
            self.on_turn = [SEATS.index(progress.lines[0].position.turn)]
        for seat in () if self._paused else self.on_turn:
            if self.header.clock and seat not in self._excused:
                self.running.append(seat)
            self.deadline = min(self.deadline, self._deadline_of(seat))

    def hold(self, now: float, *, paused: bool, excused: Collection[int]) -> None:
        """Stop the clocks of the `excused` seats, or all time if `paused`, and start the rest."""
        if self._paused and not paused:
            self._changed_at = [now for _ in self.progress.lines]
        self._paused, self._excused = paused, excused
        self.adopt(replace(self.progress, timers=self.timers(now)), now)

    def refund(self, seat: int, now: float) -> None:
        """Forget the time that the seat has spent since the last change."""
        timers = _with(self.timers(now), seat, self.progress.timers[seat])
        self.adopt(replace(self.progress, timers=timers), now)

    def _at_opening(self) -> Progress:
        startup = dict(enumerate(self.header.startup))
        timers = tuple(Timer.full(self.header.clock_of(s), startup.get(s, 0.0)) for s in self.seats)
        return self._judged((self.opening,) * (len(self.seats) if self.is_puzzle else 1), timers)

    def _deadline_of(self, seat: int) -> float:
        timer, clock = self.progress.timers[seat], self.header.clock_of(seat)
        if clock and seat in self.running:
            return self._since + timer.startup + timer.left + clock.grace
        return self._changed_at[seat if self.is_puzzle else 0] + timer.startup + self._patience

    def _lines_with(self, seat: int, line: Line) -> tuple[Line, ...]:
        return _with(self.progress.lines, seat, line) if self.is_race else (line,)

    def _judged(self, lines: tuple[Line, ...], timers: tuple[Timer, ...]) -> Progress:
        return Progress(lines, timers, _race_result(lines) if self.is_race else result_of(lines[0]))


def _with(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def result_of(line: Line) -> Result | None:
    if line.status == PLAYING:
        return None
    outcome = line.position.outcome
    return Result(winner=outcome.winner if outcome else None, reason=line.status)


def _race_result(lines: tuple[Line, ...]) -> Result | None:
    if any(line.status == PLAYING for line in lines):
        return None
    first, second = (line.position.cost if line.status == "solved" else inf for line in lines)
    if first == second:
        return Result(winner=None, reason="unsolved" if first == inf else "equal_cost")
    reason = "solved" if inf in (first, second) else "lower_cost"
    return Result(winner="first" if first < second else "second", reason=reason)
