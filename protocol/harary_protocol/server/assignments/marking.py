"""An assignment as it is stored, and the marks that work on it earns. There is no I/O here.

A change to the stored types is a change to the store's version.
"""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from msgspec import Struct, field

from harary_engine.games import SEATS
from harary_engine.games.integers import json_safe
from harary_protocol import messages as m
from harary_protocol.records.record import ABORTED
from harary_protocol.server.stored_match import PLAYING, StoredMatch

EXCUSED = "abandoned"
"""The status of a run that the teacher has ended for one who left."""
_FAILURES = ("time", "abandoned", "resigned")
"""The engine loses in these ways only when something is wrong with it or its machine."""


class StoredAssignment(Struct, kw_only=True, frozen=True, omit_defaults=True):
    id: str
    task: m.Task
    family: str
    puzzle: bool
    created: float
    round: str | None = None
    deadline: float | None = None
    closed: bool = False
    deleted: bool = False
    students: tuple[str, ...] | None = None
    """Their keys, or None for everybody."""
    drawn: tuple[m.Drawn, ...] = ()
    opening_cost: int = 0
    optimum: int | str | None = None
    """Of a puzzle, counting the task's own moves as a student's cost does."""
    reopened: dict[str, int] = field(default_factory=dict)
    """By key: how many attempts that student may have made in all, even once it is closed."""

    @property
    def takes_work(self) -> bool:
        return not self.closed or bool(self.reopened)

    def is_for(self, key: str) -> bool:
        return self.students is None or key in self.students

    def attempts_allowed(self, key: str) -> int:
        return max(0 if self.closed else self.task.attempts, self.reopened.get(key, 0))

    def start_for(self, place: int) -> m.Drawn:
        """The position of the student who began at this place in the order, counted from 0."""
        if self.drawn:
            return self.drawn[place % len(self.drawn)]
        return m.Drawn(game=self.task.game, definition=self.task.definition, moves=self.task.moves)


class HandedIn(Struct, frozen=True):
    pairing: str
    works: bool


class Piece(NamedTuple):
    """A piece of one student's work: their seat in a match, or a pairing."""

    number: int
    player: str
    attempt: str
    struck: bool
    match: StoredMatch | None
    handed_in: HandedIn | None
    mistakes: list[m.Mistake] | None
    """None until the engine has reviewed it."""

    @property
    def seat(self) -> int:
        assert self.match
        return self.match.header.seat_of[self.player]


class Score(NamedTuple):
    mark: float | None
    """None while the student is still at work."""
    cost: int | None = None


def score_of(task: m.Task, piece: Piece) -> Score | None:
    """None if the piece says nothing about the student, and so uses no attempt."""
    if piece.match is None:
        return Score(float(bool(piece.handed_in and piece.handed_in.works)))
    if piece.match.header.move_cap is None:
        return _board_score(task, piece.match, piece.seat)
    return _puzzle_score(piece.match, piece.seat)


def _board_score(task: m.Task, match: StoredMatch, seat: int) -> Score | None:
    header, result = match.header, match.progress.result
    if result is None:
        return Score(None)
    points = header.points(seat, result)
    moves_made = len(match.progress.lines[0].moves) - len(header.opening)
    is_walkover = points == 1 and result.reason != "shape" and moves_made < len(SEATS)
    engine_failed = points == 1 and m.ENGINE in header.players and result.reason in _FAILURES
    if points is None or is_walkover or engine_failed:
        return None
    if result.winner is None and task.depth:
        return Score(0.0)
    return Score(1.0 if result.winner is None and task.goal == "draw" else points)


def _puzzle_score(match: StoredMatch, seat: int) -> Score | None:
    """Only the student's own run matters, however the match ended."""
    line, result = match.progress.lines[seat], match.progress.result
    if line.status == "solved":
        return Score(1.0, line.cost)
    if line.status != PLAYING:
        return None if line.status == EXCUSED else Score(0.0)
    if result is None:
        return Score(None)
    was_cut_short = result.reason == ABORTED or result.winner == SEATS[seat]
    return None if was_cut_short else Score(0.0)


def work_of(assignment: StoredAssignment, key: str, pieces: Sequence[Piece]) -> m.Work:
    """`pieces` are all of this student's for this assignment, the oldest first."""
    by_attempt: dict[str, list[tuple[Piece, Score]]] = {}
    unfinished = None
    for piece in pieces:
        if score := score_of(assignment.task, piece):
            by_attempt.setdefault(piece.attempt, []).append((piece, score))
            if score.mark is None and piece.match:
                unfinished = piece.match.header.match
    attempts = [_attempt(assignment, scored) for scored in by_attempt.values()]
    counted = [attempt for attempt in attempts if attempt.mark is not None and not attempt.struck]
    best = max(counted, key=lambda attempt: (attempt.mark, -int(attempt.cost or 0)), default=None)
    return m.Work(
        mark=best.mark if best else None,
        cost=best.cost if best else None,
        optimum=assignment.optimum,
        attempts=attempts,
        attempts_left=max(assignment.attempts_allowed(key) - len(attempts), 0),
        match=unfinished,
    )


def _attempt(assignment: StoredAssignment, scored: list[tuple[Piece, Score]]) -> m.Attempt:
    marks = [score.mark for _, score in scored if score.mark is not None]
    first, (_, cost) = scored[0]
    return m.Attempt(
        attempt=first.attempt,
        matches=[piece.match.header.match for piece, _ in scored if piece.match],
        mark=fmean(marks) if len(marks) == len(scored) else None,
        cost=None if cost is None else json_safe(cost),
        optimum=assignment.optimum,
        struck=any(piece.struck for piece, _ in scored),
        pairing=first.handed_in.pairing if first.handed_in else None,
    )
