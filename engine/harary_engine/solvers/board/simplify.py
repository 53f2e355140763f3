"""Searching for a proof with fewer cases, for a reader's sake.

The first proof takes whichever good move the search names. Each later round walks down the proof.
Where the prover moves, it drafts proofs after other good moves and goes on into the smallest. Where
the opponent moves, it drafts cases whose zones may answer several of the present ones. Each round
tries more moves than the one before, and counts larger parts as small enough for extra care.
"""

import math
import time
from collections import defaultdict
from contextlib import suppress
from itertools import count

from msgspec.structs import replace

from harary_engine.games import SEATS
from harary_engine.games.board import BoardPosition
from harary_engine.proofs.certificate import Certificate, encode_proof
from harary_engine.proofs.tree_rules import State, Symmetry, Zone, image, union
from harary_engine.proofs.tree_steps import PASS, Move, Replies, Step, Tree, case_count, sequels
from harary_engine.solvers.board.certify import (
    PAIRING_STEPS_A_SET,
    Cases,
    Certifier,
    Spot,
    Written,
    by_promise,
    fingerprint,
)
from harary_engine.solvers.board.oracle import FIRST_EFFORT, Oracle
from harary_engine.solvers.common.task import Solution, Task
from harary_engine.stop import StoppedError

# A longer win often has fewer cases, since a forced line adds none.
EXTRA_STONES = 2
# Beside a case, which costs 1. A small zone is worth a little, as it spares the step above cases.
STEP_COST, ZONE_CELL_COST = 0.02, 0.002
# The nodes to spend on whether a move is good, for each case that it might save.
EFFORT_A_CASE = 50
# A draft with more than this many times the cases of its rival is not worth improving.
PROMISING = 2


class _TooLongError(Exception):
    """A draft has too many cases."""


class Simplifier(Certifier):
    """`steps` holds every draft. The certificate gets those that the best proof uses."""

    def __init__(self, position: BoardPosition, oracle: Oracle, task: Task) -> None:
        super().__init__(position, oracle)
        self._task = task
        self._proofs: list[Written] = []
        self._cases: list[int] = []
        self._costs: list[float] = []
        self._roots: dict[str, Written] = {}
        self._rounds: dict[int, int] = {}
        """For each position, the last round that has improved its proof."""
        self._round, self._deadline = 0, math.inf
        self._most_cases: int | None = None
        self._leaves = 0
        """The limit of the draft that is being written, and the leaves that it has so far."""

    def __str__(self) -> str:
        if not self._round:
            return super().__str__()
        return f"simplifying the proof, round {self._round}: {self._case_total():,} cases"

    def certify(self, solution: Solution) -> Certificate:
        first = super().certify(solution)
        roots = first.proof_as(Tree).roots
        self._roots = {seat: self._proofs[number] for seat, number in roots.items()}
        before = self._case_total()
        self._deadline = time.monotonic() + self._task.simplify
        self._run_rounds(first.length and first.length + EXTRA_STONES * (not self._task.shortest))
        length = first.length and self._roots[first.result].length
        self.note = (
            f"Cases in the proof: {before:,} before simplifying, {self._case_total():,} after."
        )
        if length != solution.length:
            self.note += f" Its longest line takes {length} moves."
        return replace(first, length=length, proof=encode_proof(self._tree()))

    def _run_rounds(self, budget: int | None) -> None:
        position = self._position
        memories: dict[str, tuple[dict[int, Written], dict[int, int]]] = defaultdict(
            lambda: ({}, {})
        )
        for self._round in count(1):
            self._pairing_steps_a_set = PAIRING_STEPS_A_SET << (2 * min(self._round, 4))
            cases = self._case_total()
            for seat, root in sorted(self._roots.items(), key=lambda item: self._cost(item[1])):
                self._written, self._rounds = memories[seat]
                state = State.at(position, SEATS.index(seat))
                self._roots[seat] = self._improved(root, Spot(state, position.stones, budget))
            has_tried_all = self._reach >= cases and self._width >= position.game.cell_count
            if self._is_over or (has_tried_all and self._case_total() == cases):
                return

    @property
    def _reach(self) -> int:
        """The most cases of a part that counts as small in this round."""
        return 2 << (2 * self._round)

    @property
    def _width(self) -> int:
        """The moves that this round tries in a position."""
        return 2 << self._round

    @property
    def _is_over(self) -> bool:
        return self._task.stop.is_set() or time.monotonic() > self._deadline

    def _improved(self, proof: Written, spot: Spot) -> Written:
        """A proof for the same position that costs no more."""
        if self._cases[proof.number] == 1 or self._is_over:
            return proof
        key = fingerprint(spot.state)
        known = self._written.get(key)
        if known and (spot.budget is None or known.length <= spot.budget):
            proof = min(proof, known, key=self._cost)
            if self._rounds.get(key) == self._round:
                return proof
        rival = None
        with suppress(StoppedError):
            rival = self._rival(proof, spot)
        self._written[key] = proof = min(proof, rival or proof, key=self._cost)
        self._rounds[key] = self._round
        return proof

    def _rival(self, proof: Written, spot: Spot) -> Written | None:
        # The first proof may not have looked long enough for a pairing.
        may_pair = spot.budget is None and self._cases[proof.number] <= self._reach
        if may_pair and (barrier := self._write_barrier(spot)):
            return barrier
        step = self.steps[proof.number]
        if isinstance(step, Move):
            return self._with_best_move(step, spot)
        return self._with_best_cases(step, spot) if isinstance(step, Replies) else None

    def _likeliest(self, state: State, moves: int) -> list[int]:
        """`by_promise`, or none after a stop, so that what has been improved is still kept."""
        try:
            return by_promise(state, moves, self._stop)
        except StoppedError:
            return []

    def _with_best_move(self, step: Move, spot: Spot) -> Written:
        assert step.then is not None
        spot = spot.only_blocking() if step.only_blocks else spot
        played = self._mask(step.cell)
        rests = {played: self._proofs[step.then]}
        # A small proof can afford to improve several drafts, and so to judge them better.
        is_small = self._cases[step.then] <= self._reach
        for stone in self._likeliest(spot.state, spot.state.live & ~played)[: self._width]:
            fewest = min(self._cases[rest.number] for rest in rests.values())
            most = fewest * PROMISING if is_small else fewest
            if self._is_over:
                break
            if fewest > 1 and (draft := self._draft(spot.after(stone), most, is_in_doubt=True)):
                rests[stone] = draft
        finalists = sorted(rests, key=lambda stone: self._cost(rests[stone]))
        for stone in finalists[: self._round + 1 if is_small else 1]:
            rests[stone] = self._improved(rests[stone], spot.after(stone))
        stone, rest = min(rests.items(), key=lambda item: self._cost(item[1]))
        move = Move(self._text(stone), rest.number, step.only_blocks)
        return self._add(move, rest.zone.widened(stone), rest.length + 1)

    def _with_best_cases(self, step: Replies, spot: Spot) -> Written:
        state = spot.state
        threats, replies = state.threats()
        symmetries = [None, *state.symmetries(self._stop)]
        cases = {self._mask(name): self._proofs[number] for name, number in step.cases.items()}

        def consider(reply: int, case: Written) -> Cases:
            others = {other: cases[other] for other in cases if other != reply}
            rival = self._cover(others | {reply: case}, spot, replies, symmetries)
            return min(rival or cases, cases, key=self._cost_of_cases)

        for reply in sorted(cases, key=lambda reply: -self._cost(cases[reply])):
            if reply in cases and not self._is_over:
                cases = consider(reply, self._improved(cases[reply], spot.after(reply)))
        counts = [self._cases[case.number] for case in cases.values()]
        if len(cases) > 1 and sum(counts) <= self._reach:
            untried = [reply for reply in self._likeliest(state, replies) if reply not in cases]
            for reply in untried[: self._width]:
                if self._is_over:
                    break
                if draft := self._draft(spot.after(reply), PROMISING * max(counts)):
                    cases = consider(reply, self._improved(draft, spot.after(reply)))
        # The case with the smallest zone is the general one, so the reader meets it first.
        cases = dict(sorted(cases.items(), key=lambda item: item[1].zone.levels[0].bit_count()))
        zone, unanswered = Zone(union(threats), self._depth), replies
        for reply, case in cases.items():
            for symmetry in symmetries:
                unanswered = zone.answer(unanswered, reply, case.zone, symmetry)
        return self._add_replies(state, threats, cases, zone, len(symmetries) > 1)

    def _cover(
        self, cases: Cases, spot: Spot, replies: int, symmetries: list[Symmetry | None]
    ) -> Cases | None:
        """`cases`, with drafts for the replies that they leave, and without those not needed."""
        answers = {reply: _answered(case, replies, symmetries) for reply, case in cases.items()}
        most_cases = max(self._cases[case.number] for case in cases.values())
        while unanswered := replies & ~union(list(answers.values())):
            if not (likeliest := self._likeliest(spot.state, unanswered)):
                return None
            reply = likeliest[0]
            if not (draft := self._draft(spot.after(reply), most_cases)):
                return None
            cases[reply], answers[reply] = draft, _answered(draft, replies, symmetries)
        for reply in sorted(cases, key=lambda reply: -self._cost(cases[reply])):
            others = [cells for other, cells in answers.items() if other != reply]
            if others and union(others) == replies:
                del cases[reply], answers[reply]
        return cases

    def _draft(self, spot: Spot, most_cases: int, is_in_doubt: bool = False) -> Written | None:
        """A first proof, unless the position is not soon proved or the proof grows too long."""
        if self._is_over or spot.budget == 0:
            return None
        self._most_cases, self._leaves = most_cases, 0
        try:
            if is_in_doubt:
                effort = FIRST_EFFORT + EFFORT_A_CASE * most_cases
                answer = self._oracle.attempt(spot.question, effort)
                if not answer or answer.wins != (spot.budget is not None):
                    return None
            return self._write(spot)
        except (_TooLongError, StoppedError):
            return None
        finally:
            self._most_cases = None

    def _add(self, step: Step, zone: Zone, length: int) -> Written:
        cases = case_count(step, self._cases)
        self._leaves += not sequels(step)
        if self._most_cases and (max(cases, self._leaves) > self._most_cases or self._is_over):
            raise _TooLongError
        if self._round:
            self._size = 0  # Only the first proof can pass the limit, as later ones are smaller.
        self._cases.append(cases)
        self._costs.append(STEP_COST + (sum(self._costs[number] for number in sequels(step)) or 1))
        self._proofs.append(super()._add(step, zone, length))
        return self._proofs[-1]

    def _cost(self, proof: Written) -> float:
        return self._costs[proof.number] + ZONE_CELL_COST * proof.zone.levels[0].bit_count()

    def _cost_of_cases(self, cases: Cases) -> float:
        return sum(map(self._cost, cases.values()))

    def _case_total(self) -> int:
        return sum(self._cases[root.number] for root in self._roots.values())

    def _mask(self, name: str) -> int:
        return 0 if name == PASS else 1 << self._position.game.layout.numbers[name]

    def _tree(self) -> Tree:
        """The steps that the best proofs use, numbered afresh."""
        used = {root.number for root in self._roots.values()}
        for number in reversed(range(len(self.steps))):
            if number in used:
                used.update(sequels(self.steps[number]))
        numbers = {old: new for new, old in enumerate(sorted(used))}
        steps = [_renumbered(self.steps[old], numbers) for old in numbers]
        return Tree(steps, {seat: numbers[root.number] for seat, root in self._roots.items()})


def _answered(case: Written, replies: int, symmetries: list[Symmetry | None]) -> int:
    return union([replies & ~image(symmetry, case.zone.levels[0]) for symmetry in symmetries])


def _renumbered(step: Step, numbers: dict[int, int]) -> Step:
    if isinstance(step, Replies):
        return replace(step, cases={name: numbers[old] for name, old in step.cases.items()})
    if isinstance(step, Move) and step.then is not None:
        return replace(step, then=numbers[step.then])
    return step
