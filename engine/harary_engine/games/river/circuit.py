"""Conditions turned into steps that find, in one pass, every load that would make them true.

The rules run these steps on Python's integers, and the solver runs the same steps compiled.
"""

from collections import Counter
from functools import reduce
from operator import and_, or_
from typing import NamedTuple

from harary_engine.errors import GameError
from harary_engine.games.river.conditions import (
    ABOARD,
    AtLeast,
    Condition,
    Term,
    all_of,
    any_of,
    total,
)
from harary_engine.games.river.limits import MAX_MOVE_BYTES, MAX_MOVES
from harary_engine.games.river.loads import Loads, fitting_loads
from harary_engine.games.river.model import Puzzle, State
from harary_engine.stop import Stop

# A few milliseconds of work, which is all that a usual puzzle takes.
STEPS_DESPITE_A_STOP = 300


class Comparison(NamedTuple):
    """The loads whose number in `planes`, plus the terms before the move, reaches `bound`."""

    terms: tuple[Term, ...]
    bound: int
    planes: tuple[int, ...]


class Gate(NamedTuple):
    """The loads found by all, or by any, of some earlier steps."""

    needs_all: bool
    inputs: tuple[int, ...]


class Circuit:
    """The steps for crossings from `source` to `target`."""

    def __init__(self, loads: Loads, source: int, target: int, stop: Stop | None = None) -> None:
        """Once `stop` is set, adding to a large circuit raises `StoppedError`."""
        self.loads, self.source, self.target, self._stop = loads, source, target, stop
        self.steps: list[Comparison | Gate] = []
        self._numbers: dict[tuple[AtLeast, bool] | Gate, int] = {}

    def add(self, condition: Condition, *, before: bool = False) -> int:
        """The step that finds the loads after which `condition` holds, or before which."""
        if not isinstance(condition, AtLeast):
            inputs = [self.add(part, before=before) for part in condition.parts]
            return inputs[0] if len(inputs) == 1 else self.join(condition.needs_all, inputs)
        number = self._numbers.get((condition, before))
        if number is None:
            number = self._append((condition, before), self._comparison(condition, before))
        return number

    def join(self, needs_all: bool, inputs: list[int]) -> int:
        gate = Gate(needs_all, tuple(dict.fromkeys(inputs)))
        return self._numbers[gate] if gate in self._numbers else self._append(gate, gate)

    def run(self, state: State) -> list[int]:
        """The set of loads that each step finds."""
        everything = self.loads.everything
        found: list[int] = []
        for step in self.steps:
            if isinstance(step, Comparison):
                needed = step.bound - total(step.terms, state)
                found.append(_reaching(needed, step.planes, everything))
            else:
                join, start = (and_, everything) if step.needs_all else (or_, 0)
                found.append(reduce(join, (found[number] for number in step.inputs), start))
        return found

    def _append(self, key: tuple[AtLeast, bool] | Gate, step: Comparison | Gate) -> int:
        if self._stop and len(self.steps) > STEPS_DESPITE_A_STOP:
            self._stop.check()
        self._numbers[key] = len(self.steps)
        self.steps.append(step)
        return len(self.steps) - 1

    def _comparison(self, condition: AtLeast, before: bool) -> Comparison:
        signs = {} if before else {self.source: -1, self.target: 1, ABOARD: 1}
        change: Counter[int] = Counter()
        for place, kind, factor in condition.terms:
            change[kind] += signs.get(place, 0) * factor
        least, planes = self.loads.tally(tuple(item for item in change.items() if item[1]))
        ashore = tuple(term for term in condition.terms if term.place != ABOARD)
        return Comparison(ashore, condition.bound - least, planes)


def _reaching(needed: int, planes: tuple[int, ...], everything: int) -> int:
    if needed <= 0:
        return everything
    if needed >> len(planes):
        return 0
    found = everything
    for bit, plane in enumerate(planes):
        found = found & plane if needed >> bit & 1 else found | plane
    return found


def allowed_loads(puzzle: Puzzle) -> Loads:
    """The loads that fit, that somebody can row, and that break no rule of the boat."""
    loads = fitting_loads(puzzle)
    rowers = tuple(Term(ABOARD, kind, 1) for kind, piece in enumerate(puzzle.pieces) if piece.rows)
    calm = any_of(rule.forbidden.aboard for rule in puzzle.rules).negated()
    circuit = Circuit(loads, ABOARD, ABOARD)
    step = circuit.add(all_of([AtLeast(rowers, 1), calm]))
    allowed = circuit.run(())[step]
    if allowed.bit_count() * max(map(len, puzzle.exits)) > MAX_MOVES:
        raise GameError(
            f"there could be more than {MAX_MOVES} moves to choose from; "
            "use a smaller boat or fewer kinds of piece"
        )
    if _bytes_to_list(puzzle, loads, allowed) > MAX_MOVE_BYTES:
        raise GameError(
            f"the moves would take more than {MAX_MOVE_BYTES // 1000} kB to list; "
            "use a smaller boat, fewer kinds of piece or shorter names"
        )
    return loads.only(allowed)


def _bytes_to_list(puzzle: Puzzle, loads: Loads, allowed: int) -> int:
    punctuation = len('"@",')
    exits = max(map(len, puzzle.exits))
    place = max(len(name.encode()) for name in puzzle.places) if exits > 1 else 0
    size = allowed.bit_count() * (place + punctuation)
    for piece, planes in zip(puzzle.pieces, loads.planes, strict=False):
        count = f"{1 << len(planes)}*" if len(planes) > 1 else ""
        size += (reduce(or_, planes, 0) & allowed).bit_count() * len(
            f"{count}{piece.name}+".encode()
        )
    return size * exits


def enough_at(puzzle: Puzzle, source: int) -> Condition:
    """After a move from `source`: it took nobody who was not there."""
    return all_of(AtLeast((Term(source, kind, 1),), 0) for kind in range(len(puzzle.pieces)))


def legal_after(puzzle: Puzzle, source: int) -> Condition:
    """What holds after an allowed load leaves `source` if, and only if, that was legal."""
    return all_of([enough_at(puzzle, source), puzzle.safe_ashore])
