"""Going over a game, to find the moves that threw away a win or a draw, or wasted steps."""

from dataclasses import replace

from harary_engine.analysis.appraisal import Deadline, appraise, value_of_last_move
from harary_engine.analysis.findings import Findings, Mistake, Value
from harary_engine.games import Position, Seat
from harary_engine.play.engine import Engine
from harary_engine.solvers.common.task import Result
from harary_engine.stop import Stop

WON, DRAWN, LOST = 1, 0, -1
# Of the time left, for a second look at the position before a game is seen to be lost.
TURNING_POINT_SHARE = 1 / 3
# A puzzle's search ends with its answer, and is worth nothing if it is cut short.
PUZZLE_SHARE = 1 / 2


def review(engine: Engine, position: Position, seconds: float, stop: Stop) -> Findings:
    """A value for each move that led to `position`, and the mistakes among them.

    A mistake is proved, unless its `before` is `unknown`: then the move is proved to lose, and the
    engine found no loss after its own choice.
    """
    deadline = Deadline(seconds, stop)

    def look_at(position: Position, share: float) -> Findings:
        if deadline.passed and not position.outcome:
            return Findings()
        return appraise(engine, position, share * deadline.left, stop)

    values, mistakes = [], []
    # From the end, where proofs are easy and fill the table for the positions before.
    found = look_at(position, _share(position))
    while before := position.previous:
        played = value_of_last_move(position, found)
        found = look_at(before, _share(before))
        if found.result == "unknown" and played.result == before.turn:
            found = replace(found, result=played.result, length=played.length, score=None)
        elif found.result == "unknown" and _worth(played.result, before.turn) == LOST:
            found = look_at(before, TURNING_POINT_SHARE)
        if _is_mistake(played, found, before.turn):
            mistakes.append(Mistake(before.move_count, found.result, played.result, found.move))
        values.append(played)
        position = before
    return Findings(values=values[::-1], mistakes=mistakes[::-1])


def _share(position: Position) -> float:
    return PUZZLE_SHARE if position.game.is_puzzle else 1 / (position.move_count + 1)


def _is_mistake(played: Value, best: Findings, mover: Seat) -> bool:
    if played.result == "unknown" or best.move in (None, played.move):
        return False
    if played.result == best.result == "solved" and played.length and best.length:
        return played.optimal and played.length > best.length
    return _worth(played.result, mover) < _worth(best.result, mover)


def _worth(result: Result, mover: Seat) -> int:
    """What is unknown counts as a draw, so from there only a loss is a fall."""
    return WON if result in (mover, "solved") else DRAWN if result in ("draw", "unknown") else LOST
