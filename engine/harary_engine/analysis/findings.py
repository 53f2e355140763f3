"""What an analysis returns. A `result` is proved or else `unknown`; a `score` is an estimate."""

from dataclasses import dataclass, field

from harary_engine.games import Seat
from harary_engine.solvers.common.task import Result


@dataclass(frozen=True)
class Value:
    """What is known after a move. `length` counts the move, and `score` is for its player."""

    move: str
    result: Result = "unknown"
    length: int | None = None
    optimal: bool = False
    score: int | None = None


@dataclass(frozen=True)
class Threat:
    cell: str
    seat: Seat
    kind: str
    """`win`, `forced_win` or `threat`."""


@dataclass(frozen=True)
class Mistake:
    index: int
    before: Result
    after: Result
    better: str | None


@dataclass(frozen=True, kw_only=True)
class Findings:
    """Each kind of analysis fills the fields that it has an answer for."""

    move: str | None = None
    result: Result = "unknown"
    length: int | None = None
    optimal: bool = False
    score: int | None = None
    line: list[str] = field(default_factory=list)
    threats: list[Threat] = field(default_factory=list)
    values: list[Value] = field(default_factory=list)
    mistakes: list[Mistake] = field(default_factory=list)
    zone: list[str] = field(default_factory=list)
    card_stones: list[str] = field(default_factory=list)
