"""Writing out a proof, by asking the search for each of the prover's moves.

The replies to answer are worked out with the checker's own zones, not the search's. So the search
is free to use any sound shortcut, and the checker need not know it.
"""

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

PAIRING_STEPS_A_SET = 30


class TooLargeError(Exception):
    """The certificate would pass the size that the checker reads."""


class Written(NamedTuple):
    number: int
    zone: Zone
    length: int


class Certifier:
    def __init__(self, position: BoardPosition, oracle: Oracle) -> None:
        self.steps: list[Step] = []
        self.note: str | None = None
        self._position, self._oracle = position, oracle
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
            root = self._write(State.at(position, prover), position.stones, length)
            roots[SEATS[prover]], length = root.number, length and root.length
        return Certificate(
            game=position.game.name,
            moves=position.moves,
            result=result,
            length=length,
            kind="tree",
            proof=encode_proof(Tree(self.steps, roots)),
        )

    def _write(self, state: State, stones: tuple[int, int], budget: int | None) -> Written:
        """Prove a win within `budget` stones, or if that is None, that the opponent has none."""
        key = fingerprint(state)
        written = self._written.get(key)
        if not written or (budget is not None and written.length > budget):
            written = self._write_barrier(state, stones) if budget is None else None
            if not written and state.is_provers_turn:
                written = self._write_move(state, stones, budget)
            self._written[key] = written = written or self._write_replies(state, stones, budget)
        return written

    def _write_barrier(self, state: State, stones: tuple[int, int]) -> Written | None:
        """A pairing or the potential, if one of them stops the opponent."""
        if not state.opposing_sets:
            return self._add(Pairing(), Zone(0, self._depth), 0)
        if not state.is_answerable:
            return None
        steps = self._pairing_steps_a_set * len(state.opposing_sets)
        if pairs := self._oracle.pairing(question_at(state, stones, None), steps):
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

    def _write_move(self, state: State, stones: tuple[int, int], budget: int | None) -> Written:
        if last := next((cells for cells in state.own_sets if cells.bit_count() == 1), 0):
            zone = Zone(last, self._depth)
            zone.guard(state.opposing_sets, 0)
            return self._add(Move(self._text(last)), zone, 1)
        answer, only_blocks = None, False
        if budget is None and state.own_sets:
            answer = self._oracle.attempt(
                question_at(state.only_blocking(), stones, None), FIRST_EFFORT
            )
            only_blocks = bool(answer and not answer.wins)
        if answer and only_blocks:
            state = state.only_blocking()
        else:
            answer = self._oracle.ask(question_at(state, stones, budget))
        assert answer.cell is not None
        stone = 1 << answer.cell
        rest = self._write_after(state, stones, stone, budget and answer.length - 1)
        step = Move(self._names[answer.cell], rest.number, only_blocks)
        return self._add(step, rest.zone.widened(stone), rest.length + 1)

    def _write_replies(self, state: State, stones: tuple[int, int], budget: int | None) -> Written:
        threats, unanswered = state.threats()
        zone, cases = Zone(union(threats), self._depth), {}
        length = max((cells.bit_count() for cells in threats), default=0)
        is_shallow = state.next_stone - self._position.move_count < SYMMETRIC_PLIES
        symmetries = state.symmetries() if is_shallow and unanswered.bit_count() > 1 else []
        replies = by_promise(state, unanswered)
        if budget is not None and state.opposing_sets and not threats:
            replies.insert(0, 0)
        for reply in replies:
            if reply & unanswered or not reply:
                case = self._write_after(state, stones, reply, budget)
                cases[self._text(reply) or PASS], length = case.number, max(length, case.length)
                for symmetry in [None, *symmetries]:
                    unanswered = zone.answer(unanswered, reply, case.zone, symmetry)
        if threats:
            zone.guard(state.opposing_sets, state.stones_left)
        step = Replies(cases, [self._text(cells) for cells in threats], bool(symmetries))
        return self._add(step, zone, length)

    def _write_after(
        self, state: State, stones: tuple[int, int], stone: int, budget: int | None
    ) -> Written:
        return self._write(state.after(stone), stones_after(state, stones, stone), budget)

    def _add(self, step: Step, zone: Zone, length: int) -> Written:
        self._size += len(encode_proof(step)) + 1
        if self._size > MAX_BYTES * 0.99:
            raise TooLargeError
        self.steps.append(step)
        return Written(len(self.steps) - 1, zone, length)

    def _text(self, mask: int) -> str:
        return " ".join(self._names[cell] for cell in members(mask))


def fingerprint(state: State) -> int:
    # The hash of a text, unlike that of numbers, is strong enough to stand for the key.
    return hash(repr(state.key))


def stones_after(state: State, stones: tuple[int, int], stone: int) -> tuple[int, int]:
    first, second = stones
    is_second = state.game.rules.owner(state.next_stone)
    return (first, second | stone) if is_second else (first | stone, second)


def question_at(state: State, stones: tuple[int, int], budget: int | None) -> Question:
    if budget is None:
        return Question(stones, state.next_stone, 1 - state.prover, UNLIMITED, not state.own_sets)
    return Question(stones, state.next_stone, state.prover, budget)


def by_promise(state: State, replies: int) -> list[int]:
    """Each reply as a mask, the strongest first, since its case tends to answer the most others."""
    scores: Counter[int] = Counter()
    if replies.bit_count() > 1:
        for cells in state.opposing_sets + state.own_sets:
            weight = 3 ** (MAX_SET_SIZE - cells.bit_count())
            for cell in members(cells & replies):
                scores[cell] += weight
    return [1 << cell for cell in sorted(members(replies), key=lambda cell: -scores[cell])]
