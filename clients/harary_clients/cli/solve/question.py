"""A position to solve, the options to solve it with, and the answer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from harary_engine import Game, Position, Solution, Stop, solve
from harary_engine.games.integers import json_safe
from harary_engine.games.typed import split_moves
from harary_engine.solvers import Progress
from harary_engine.solvers.common.task import Cluster
from harary_engine.solvers.move_values import value_moves

# The plane always has a larger board to try, so its search may never end by itself.
PLANE_SECONDS = 60.0


@dataclass(frozen=True)
class SolveOptions:
    shortest: bool
    seconds: float | None
    threads: int
    memory_mb: int
    all_moves: bool
    proof: Path | None
    checkpoint: Path | None
    simplify: float
    within: int | None


@dataclass(frozen=True)
class Answer:
    subject: Game | Position
    """A game only on the plane, which has no positions."""
    solution: Solution
    values: dict[str, Solution] | None

    def as_json(self) -> dict[str, Any]:
        subject, solution = self.subject, self.solution
        game, played = (subject, []) if isinstance(subject, Game) else (subject.game, subject.moves)
        record = {"game": game.name, "played": played} | _value_fields(solution)
        if game.family == "river":
            record["solutions"] = json_safe(solution.solutions)
            record["states"] = json_safe(solution.states)
        if paving := solution.paving:
            record["paving"] = {key: getattr(paving, key) for key in ("width", "height", "pairs")}
        if solution.note:
            record["note"] = solution.note
        if self.values is not None:
            record["values"] = [
                {"move": move} | _value_fields(value) for move, value in self.values.items()
            ]
        return record | {"nodes": self.nodes, "seconds": round(self.seconds, 6)}

    @property
    def nodes(self) -> int:
        return self.solution.nodes + sum(value.nodes for value in (self.values or {}).values())

    @property
    def seconds(self) -> float:
        return self.solution.seconds + sum(value.seconds for value in (self.values or {}).values())


def set_up(game: Game, typed_moves: Sequence[str]) -> Game | Position:
    moves = split_moves(game, " ".join(typed_moves))
    return game if game.family == "plane" and not moves else game.position(moves)


def answer(
    subject: Game | Position,
    options: SolveOptions,
    stop: Stop | None = None,
    on_progress: Callable[[Progress], None] | None = None,
    cluster: Cluster | None = None,
) -> Answer:
    shared: dict[str, Any] = {
        "shortest": options.shortest,
        "threads": options.threads,
        "memory_mb": options.memory_mb,
        "stop": stop,
        "on_progress": on_progress,
    }
    search: Callable[..., Solution] = partial(
        solve,
        proof=options.proof,
        simplify=options.simplify,
        checkpoint=options.checkpoint,
        within=options.within,
        cluster=cluster,
        **shared,
    )
    seconds = options.seconds
    if seconds is None and isinstance(subject, Game):
        seconds = PLANE_SECONDS
    if not options.all_moves:
        return Answer(subject, search(subject, seconds=seconds), None)
    position = subject.start() if isinstance(subject, Game) else subject
    solution = search(position, seconds=seconds and seconds / 2)
    rest = seconds and max(seconds - solution.seconds, seconds / 2)
    return Answer(position, solution, value_moves(position, seconds=rest, **shared))


def _value_fields(solution: Solution) -> dict[str, Any]:
    fields = {
        "result": solution.result,
        "length": json_safe(solution.length),
        "optimal": solution.optimal,
        "moves": solution.moves,
    }
    if solution.lower_bound is not None:
        fields["lower_bound"] = json_safe(solution.lower_bound)
    return fields
