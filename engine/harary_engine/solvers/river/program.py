"""A puzzle's rules as the flat arrays that kernels read.

A state is a key of whole words for each place, and a load is laid out like one place, so a
crossing subtracts the load's words from one place and adds them to another.

    key     | near bank | island | far bank |
    place   | ... missionaries | cannibals | boat |     the boat is bit 0 of the first word
"""

import threading
from array import array
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from harary_engine.games.river import RiverGame
from harary_engine.games.river.circuit import (
    STEPS_DESPITE_A_STOP,
    Circuit,
    Comparison,
    Gate,
    legal_after,
)
from harary_engine.games.river.conditions import NEVER, Condition, all_of, any_of
from harary_engine.games.river.model import Move, State
from harary_engine.games.river.spelling import spell_move
from harary_engine.kernel.machine import Words
from harary_engine.solvers.river.moves import (
    ALL,
    ANY,
    COMPARE,
    ROUTE,
    STEP,
    TERM,
    WORD_BITS,
    Route,
    Rules,
    Step,
)
from harary_engine.stop import Stop

LOCK_WAIT_SECONDS = 0.005
TERM_WORDS = TERM.itemsize // 8


class _Field(NamedTuple):
    word: int
    shift: int
    mask: int


class Program:
    """The rules, and the moves that a search is after.

    Those end where `wanted` is true, or carry a load of which `wanted_aboard` is.
    No move may make `avoided` true, or leave a state in which `final` is.
    Nothing is worked out until `build` is called.
    """

    def __init__(
        self,
        game: RiverGame,
        wanted: Condition,
        *,
        wanted_aboard: Condition = NEVER,
        avoided: Condition = NEVER,
        final: Condition = NEVER,
    ) -> None:
        self.game, self.wanted, puzzle = game, wanted, game.puzzle
        self._fields = _lay_out([piece.count for piece in puzzle.pieces])
        self._place_words = 1 + max(field.word for field in self._fields)
        self._sought, self._avoided, self._final = any_of([wanted, wanted_aboard]), avoided, final
        self._ends = [(source, to) for source, exits in enumerate(puzzle.exits) for to in exits]
        self._plane_rows: dict[tuple[int, ...], int] = {}
        self._planes = [game.loads.everything]
        self._routes, self._steps, self._terms, self._inputs = (array("q") for _ in range(4))
        self._route_count = self._step_count = self.most_steps = 0
        self.most_moves = len(game.loads) * max(map(len, puzzle.exits))
        self._building = threading.Lock()
        self._rules: Rules | None = None

    def build(self, stop: Stop) -> Rules:
        """A large puzzle takes seconds. After a `StoppedError`, the next call goes on with it."""
        while not self._building.acquire(timeout=LOCK_WAIT_SECONDS):
            stop.check()
        try:
            for source, target in self._ends[self._route_count :]:
                self._add_route(source, target, stop)
            self._rules = self._rules or self._as_arrays()
            return self._rules
        finally:
            self._building.release()

    def key(self, state: State) -> Words:
        words = [0] * (len(state) * self._place_words)
        for place, counts in enumerate(state):
            for field, count in zip(self._fields, counts, strict=True):
                words[place * self._place_words + field.word] |= count << field.shift
        return np.array(words, np.int64)

    def spell(self, moves: Sequence[int]) -> list[str]:
        """A kernel's moves, which are numbered by route and then by load, as text."""
        spelled = {}
        for move in set(moves):
            route, load = divmod(move, len(self.game.loads))
            crossing = Move(self.game.loads[load], *self._ends[route])
            spelled[move] = spell_move(self.game.puzzle, crossing)
        return [spelled[move] for move in moves]

    def _add_route(self, source: int, target: int, stop: Stop) -> None:
        first, puzzle = self._step_count, self.game.puzzle
        circuit = Circuit(self.game.loads, source, target, stop)
        may_leave = circuit.add(self._final.negated(), before=True)
        allowed = circuit.add(all_of([legal_after(puzzle, source), self._avoided.negated()]))
        legal, sought = circuit.join(True, [may_leave, allowed]), circuit.add(self._sought)
        steps = stop.checking(circuit.steps, max(STEPS_DESPITE_A_STOP - first, 0))
        self._steps += array("q", chain.from_iterable(map(self._flatten, steps)))
        self._route_count, self._step_count = self._route_count + 1, first + len(circuit.steps)
        words = source * self._place_words, target * self._place_words
        self._routes.extend(Route(*words, first, self._step_count, legal, sought))
        self.most_steps = max(self.most_steps, len(circuit.steps))

    def _flatten(self, step: Comparison | Gate) -> Step:
        if isinstance(step, Gate):
            first = len(self._inputs)
            self._inputs.extend(step.inputs)
            return Step(ALL if step.needs_all else ANY, first, len(self._inputs))
        first = len(self._terms) // TERM_WORDS
        for place, kind, factor in step.terms:
            word, shift, mask = self._fields[kind]
            self._terms.extend((place * self._place_words + word, shift, mask, factor))
        row = self._plane_rows.setdefault(step.planes, len(self._planes))
        if row == len(self._planes):
            self._planes += step.planes
        return Step(COMPARE, first, first + len(step.terms), step.bound, row, len(step.planes))

    def _as_arrays(self) -> Rules:
        load_words, load_costs = self._load_arrays()
        return Rules(
            routes=np.frombuffer(self._routes, ROUTE).view(np.recarray),
            steps=np.frombuffer(self._steps, STEP).view(np.recarray),
            terms=np.frombuffer(self._terms, TERM).view(np.recarray),
            inputs=np.frombuffer(self._inputs, np.int64),
            planes=self._as_words(self._planes),
            loads=load_words,
            costs=load_costs,
        )

    def _as_words(self, sets: Sequence[int]) -> Words:
        """Sets of loads, one a row."""
        width = len(self.game.loads) // WORD_BITS + 1
        data = b"".join(loads.to_bytes(width * WORD_BITS // 8, "little") for loads in sets)
        return np.frombuffer(data, "<i8").astype(np.int64).reshape(len(sets), width)

    def _load_arrays(self) -> tuple[Words, Words]:
        loads, puzzle = self.game.loads, self.game.puzzle
        words = np.zeros((len(loads), self._place_words), np.int64)
        costs = np.ones(len(loads), np.int64)
        for kind, (field, planes) in enumerate(zip(self._fields, loads.planes, strict=True)):
            for bit, plane in enumerate(planes):
                data = np.frombuffer(plane.to_bytes(len(loads) // 8 + 1, "little"), np.uint8)
                aboard = np.unpackbits(data, count=len(loads), bitorder="little").astype(np.int64)
                words[:, field.word] |= aboard << (field.shift + bit)
                if puzzle.by_time and kind < len(puzzle.pieces):
                    np.maximum(costs, aboard * puzzle.pieces[kind].time, out=costs)
        return words, costs


@lru_cache(maxsize=4)
def goal_program(game: RiverGame) -> Program:
    return Program(game, game.puzzle.goal)


def _lay_out(counts: Iterable[int]) -> list[_Field]:
    """A field for each kind of piece and, last, for the boat. None touches a word's sign."""
    fields, word, shift = [], 0, 1
    for width in map(int.bit_length, counts):
        if shift + width >= WORD_BITS:
            word, shift = word + 1, 0
        fields.append(_Field(word, shift, (1 << width) - 1))
        shift += width
    return [*fields, _Field(0, 0, 1)]
