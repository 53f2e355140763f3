"""Writing out a proof, by asking the search for each of the prover's moves.

The replies to answer are worked out with the checker's own zones, not the search's. So the search
is free to use any sound shortcut, and the checker need not know it.
"""

import marshal
from collections import Counter
from typing import NamedTuple

from harary_engine.games import SEATS
from harary_engine.games.board import BoardPosition
from harary_engine.games.board.limits import MAX_SET_SIZE
from harary_engine.proofs.certificate import MAX_BYTES, Certificate, encode_proof
from harary_engine.proofs.tree import provers_of, zone_depth
from harary_engine.proofs.tree_rules import State, Zone, members, union
from harary_engine.proofs.tree_steps import PASS, Move, Pairing, Potential, Replies, Step, Tree
from harary_engine.solvers.board.moves import SYMMETRIC_PLIES
from harary_engine.solvers.board.oracle import FIRST_EFFORT, Oracle, Question
from harary_engine.solvers.board.state import UNLIMITED
from harary_engine.solvers.common.task import Solution
from harary_engine.stop import Stop

PAIRING_STEPS_A_SET = 30
# The last version of `marshal` in which equal values always give equal bytes.
_WITHOUT_REFERENCES = 2


class TooLargeError(Exception):
    """The certificate would pass the size that the checker reads."""


class Written(NamedTuple):
    number: int
    zone: Zone
    length: int


Cases = dict[int, Written]
"""By the reply's mask, which is 0 for a pass."""


class Spot(NamedTuple):
    """A position to prove, as the checker and as the search see it."""

    state: State
    stones: tuple[int, int]
    budget: int | None
    """The stones that a win may still take, or None if the opponent is only to be stopped."""

    @property
    def question(self) -> Question:
        state, stones, budget = self
        if budget is not None:
            return Question(stones, state.next_stone, state.prover, budget)
        return Question(stones, state.next_stone, 1 - state.prover, UNLIMITED, not state.own_sets)

    def after(self, stone: int) -> "Spot":
        state, (first, second), budget = self
        is_second = state.game.rules.owner(state.next_stone)
        stones = (first, second | stone) if is_second else (first | stone, second)
        return Spot(state.after(stone), stones, budget and budget - state.is_provers_turn)

    def only_blocking(self) -> "Spot":
        return self._replace(state=self.state.only_blocking())


class Certifier:
    def __init__(self, position: BoardPosition, oracle: Oracle) -> None:
        self.steps: list[Step] = []
        self.note: str | None = None
        self._position, self._oracle = position, oracle
        self._stop = oracle.stop
        self._names = position.game.layout.names
        self._depth = zone_depth(position.game)
        self._size = 0
        self._pairing_steps_a_set = PAIRING_STEPS_A_SET
        self._written: dict[int, Written] = {}

    def __str__(self) -> str:
        return f"writing the certificate: {len(self.steps):,} steps"

    def certify(self, solution: Solution) -> Certificate:
        """A certificate of a result that the oracle has proved. A win may come out shorter."""
        position, result, length = self._position, solution.result, solution.length
        assert result in ("first", "second", "draw")
        roots: dict[str, int] = {}
        for prover in provers_of(position, result):
            self._written.clear()
            root = self._write(Spot(State.at(position, prover), position.stones, length))
            roots[SEATS[prover]], length = root.number, length and root.length
        return Certificate(
            game=position.game.name,
            moves=position.moves,
            result=result,
            length=length,
            kind="tree",
            proof=encode_proof(Tree(self.steps, roots)),
        )

    def _write(self, spot: Spot) -> Written:
        self._stop.check()
        key = fingerprint(spot.state)
        written = self._written.get(key)
        if not written or (spot.budget is not None and written.length > spot.budget):
            written = self._write_barrier(spot) if spot.budget is None else None
            if not written and spot.state.is_provers_turn:
                written = self._write_move(spot)
            self._written[key] = written = written or self._write_replies(spot)
        return written

    def _write_barrier(self, spot: Spot) -> Written | None:
        """A pairing or the potential, if one of them stops the opponent."""
        state = spot.state
        if not state.opposing_sets:
            return self._add(Pairing(), Zone(0, self._depth), 0)
        if not state.is_answerable:
            return None
        steps = self._pairing_steps_a_set * len(state.opposing_sets)
        if pairs := self._oracle.pairing(spot.question, steps):
            return self._write_pairing(pairs)
        if state.has_low_potential:
            return self._add(Potential(), Zone(union(state.opposing_sets), self._depth), 0)
        return None

    def _write_pairing(self, links: list[tuple[int, int]]) -> Written:
        """The pairs, after a move if one cell is linked to itself."""
        pairs = sorted((one, other) for one, other in links if one != other)
        text = " ".join(f"{self._names[one]}-{self._names[other]}" for one, other in pairs)
        zone = Zone(union([1 << cell for pair in pairs for cell in pair]), self._depth)
        written = self._add(Pairing(text), zone, 0)
        for cell in (one for one, other in links if one == other):
            written = self._add(Move(self._names[cell], written.number), zone.widened(1 << cell), 0)
        return written

    def _write_move(self, spot: Spot) -> Written:
        state, _, budget = spot
        if last := next((cells for cells in state.own_sets if cells.bit_count() == 1), 0):
            zone = Zone(last, self._depth)
            zone.guard(state.opposing_sets, 0)
            return self._add(Move(self._text(last)), zone, 1)
        answer, only_blocks = None, False
        if budget is None and state.own_sets:
            answer = self._oracle.attempt(spot.only_blocking().question, FIRST_EFFORT)
            only_blocks = bool(answer and not answer.wins)
        if answer and only_blocks:
            spot = spot.only_blocking()
        else:
            answer = self._oracle.ask(spot.question)
        assert answer.cell is not None
        stone = 1 << answer.cell
        rest = self._write(spot._replace(budget=budget and answer.length).after(stone))
        step = Move(self._names[answer.cell], rest.number, only_blocks)
        return self._add(step, rest.zone.widened(stone), rest.length + 1)

    def _write_replies(self, spot: Spot) -> Written:
        state, _, budget = spot
        threats, unanswered = state.threats()
        zone, cases = Zone(union(threats), self._depth), {}
        is_shallow = state.next_stone - self._position.move_count < SYMMETRIC_PLIES
        symmetries = (
            state.symmetries(self._stop) if is_shallow and unanswered.bit_count() > 1 else []
        )
        replies = by_promise(state, unanswered, self._stop)
        if budget is not None and state.opposing_sets and not threats:
            replies.insert(0, 0)
        for reply in replies:
            if reply & unanswered or not reply:
                case = cases[reply] = self._write(spot.after(reply))
                for symmetry in self._stop.checking([None, *symmetries]):
                    unanswered = zone.answer(unanswered, reply, case.zone, symmetry)
        return self._add_replies(state, threats, cases, zone, bool(symmetries))

    def _add_replies(
        self, state: State, threats: list[int], cases: Cases, zone: Zone, is_symmetric: bool
    ) -> Written:
        if threats:
            zone.guard(state.opposing_sets, state.stones_left)
        numbers = {self._text(reply) or PASS: case.number for reply, case in cases.items()}
        step = Replies(numbers, [self._text(cells) for cells in threats], is_symmetric)
        lengths = [case.length for case in cases.values()] + list(map(int.bit_count, threats))
        return self._add(step, zone, max(lengths, default=0))

    def _add(self, step: Step, zone: Zone, length: int) -> Written:
        self._size += len(encode_proof(step)) + 1
        if self._size > MAX_BYTES * 0.99:
            raise TooLargeError
        self.steps.append(step)
        return Written(len(self.steps) - 1, zone, length)

    def _text(self, mask: int) -> str:
        return " ".join(self._names[cell] for cell in members(mask))


def fingerprint(state: State) -> int:
    # The hash of bytes, unlike that of numbers, is strong enough to stand for the key.
    return hash(marshal.dumps(state.key, _WITHOUT_REFERENCES))


def by_promise(state: State, replies: int, stop: Stop) -> list[int]:
    """Each reply as a mask, the strongest first, since its case tends to answer the most others."""
    scores: Counter[int] = Counter()
    if replies.bit_count() > 1:
        for cells in stop.checking(state.opposing_sets + state.own_sets):
            weight = 3 ** (MAX_SET_SIZE - cells.bit_count())
            for cell in members(cells & replies):
                scores[cell] += weight
    return [1 << cell for cell in sorted(members(replies), key=lambda cell: -scores[cell])]
