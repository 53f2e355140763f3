"""The best move in one position, and what is proved about it."""

import time

from harary_engine.analysis.findings import Findings, Value
from harary_engine.games import Position
from harary_engine.play.engine import Engine
from harary_engine.play.levels import FULL_STRENGTH
from harary_engine.play.limits import SOLVER_MB, Limits
from harary_engine.solvers import solve
from harary_engine.solvers.common.task import Result
from harary_engine.stop import Stop

LONGEST_LINE = 200
SHORTEST_SEARCH = 0.001


class Deadline:
    def __init__(self, seconds: float, stop: Stop) -> None:
        self._ends, self.stop = time.monotonic() + seconds, stop

    @property
    def passed(self) -> bool:
        return self.stop.is_set() or time.monotonic() >= self._ends

    @property
    def left(self) -> float:
        return max(self._ends - time.monotonic(), SHORTEST_SEARCH)


def appraise(engine: Engine, position: Position, seconds: float, stop: Stop) -> Findings:
    found = search(engine, position, Limits(seconds=seconds), stop)
    if position.game.is_puzzle and found.result != "solved":
        # The engine must move even where it knows no way on, but that move is no advice.
        return Findings(result=found.result)
    return found


def search(engine: Engine, position: Position, limits: Limits, stop: Stop) -> Findings:
    if position.outcome:
        return _finished(position)
    choice = engine.choose(position, limits, level=FULL_STRENGTH, stop=stop)
    return Findings(
        move=choice.move,
        result=choice.result,
        length=choice.length,
        optimal=choice.optimal,
        score=choice.score if choice.result == "unknown" else None,
        line=list(choice.line[:LONGEST_LINE]),
    )


def prove(position: Position, seconds: float, stop: Stop) -> Findings:
    if position.outcome:
        return _finished(position)
    found = solve(position, shortest=True, seconds=seconds, memory_mb=SOLVER_MB, stop=stop)
    return Findings(
        move=found.best_move,
        result=found.result,
        length=found.length,
        optimal=found.optimal,
        line=(found.moves or [])[:LONGEST_LINE],
    )


def value_of_last_move(position: Position, found: Findings) -> Value:
    """What was `found` about `position`, as the player who has just moved sees it."""
    before, move = position.previous, position.last_move
    assert before and move
    is_puzzle = position.game.is_puzzle
    step = position.cost - before.cost if is_puzzle else int(found.result == before.turn)
    sign = 1 if position.turn == before.turn else -1
    return Value(
        move=move,
        result=found.result,
        length=None if found.length is None else found.length + step,
        optimal=found.optimal,
        score=None if found.score is None else sign * found.score,
    )


def _finished(position: Position) -> Findings:
    is_puzzle = position.game.is_puzzle
    if not position.outcome or not position.outcome.winner:
        return Findings(result="unsolvable" if is_puzzle else "draw")
    result: Result = "solved" if is_puzzle else position.outcome.winner
    return Findings(result=result, length=0, optimal=True)
