"""What every solver is given, and what it gives back."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Literal, Protocol, TypeVar

from harary_engine.stop import Stop

if TYPE_CHECKING:
    from harary_engine.proofs.paving import Paving

T = TypeVar("T")
Result = Literal["first", "second", "draw", "solved", "unsolvable", "unknown"]

# A longer solution is counted but not listed.
LONGEST_LISTED = 100_000


@dataclass(frozen=True)
class Solution:
    """What a search proved about a position."""

    result: Result
    length: int | None = None
    """The stones that the winner still places against the best defence, or a puzzle's cost."""
    optimal: bool = False
    """Whether `length` is proved least."""
    moves: list[str] | None = None
    """The main line or the solution, unless it is too long to list."""
    best_move: str | None = None
    """The first of those moves, known even where they are not listed."""
    lower_bound: int | None = None
    """Where `length` is unknown or not proved least: no win or solution is shorter than this."""
    solutions: int | None = None
    """River only: how many optimal solutions there are."""
    states: int | None = None
    """River only: how many safe states can be reached."""
    paving: "Paving | None" = None
    """Plane only: the pairs of cells with which the second player draws."""
    note: str | None = None
    """A sentence on what else is known, or on why the search ended."""
    nodes: int = 0
    seconds: float = 0.0


@dataclass(frozen=True)
class Progress:
    nodes: int
    status: str
    """What the search is doing and what it knows so far, in a few words."""


class Cluster(Protocol):
    """Other processes or machines, with this same version of harary."""

    @property
    def slots(self) -> int:
        """How many calls can run at once just now."""

    def submit(self, function: Callable[..., T], *arguments: object) -> Future[T]: ...


@dataclass(frozen=True)
class Task:
    """How to solve. A solver returns what it has, soon after `stop` is set."""

    stop: Stop = field(default_factory=Stop)
    shortest: bool = False
    threads: int = 1
    memory_mb: int = 2048
    """The most that a search may take; a small one takes far less."""
    proof: Path | None = None
    checkpoint: Path | None = None
    on_progress: Callable[[Progress], None] | None = None
    simplify: float = 0.0
    """The seconds to spend on giving the proof fewer cases."""
    within: int | None = None
    """On the plane, the side of the square that a win must stay in."""
    cluster: Cluster | None = None

    def report(self, nodes: int, status: str) -> None:
        if self.on_progress:
            self.on_progress(Progress(nodes, status))
