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

    def __init__(self, loads: Loads, source: int, target: int) -> None:
        self.loads, self.source, self.target = loads, source, target
        self.steps: list[Comparison | Gate] = []
        self._numbers: dict[tuple[Condition, bool], int] = {}

    def add(self, condition: Condition, *, before: bool = False) -> int:
        """The step that finds the loads after which `condition` holds, or before which."""
        if not isinstance(condition, AtLeast) and len(condition.parts) == 1:
            return self.add(condition.parts[0], before=before)
        if (condition, before) not in self._numbers:
            if isinstance(condition, AtLeast):
                number = self._append(self._comparison(condition, before))
            else:
                inputs = [self.add(part, before=before) for part in condition.parts]
                number = self.join(condition.needs_all, inputs)
            self._numbers[condition, before] = number
        return self._numbers[condition, before]

    def join(self, needs_all: bool, inputs: list[int]) -> int:
        return self._append(Gate(needs_all, tuple(dict.fromkeys(inputs))))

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

    def _append(self, step: Comparison | Gate) -> int:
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
    safe = any_of(rule.forbidden.ashore for rule in puzzle.rules).negated()
    return all_of([enough_at(puzzle, source), safe])
