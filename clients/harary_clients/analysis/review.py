"""Going over a game, to find the moves that threw away a win or a draw, or wasted steps."""

from msgspec.structs import replace

from harary_clients.analysis.appraisal import Deadline, appraise, value_of_last_move, whole
from harary_engine import Engine, Position, Stop
from harary_engine.games import Seat
from harary_protocol.messages import Findings, Mistake, Value, Verdict


def review(engine: Engine, position: Position, seconds: float, stop: Stop) -> Findings:
    """A value for each move that led to `position`, and the mistakes that are proved."""
    deadline = Deadline(seconds, stop)
    known: dict[object, Findings] = {}

    def look_at(position: Position) -> Findings:
        if position.key not in known and (position.outcome or not deadline.passed):
            # A puzzle's search ends with its answer, and is worth nothing if it is cut short.
            shares = 2 if position.game.is_puzzle else position.move_count + 1
            known[position.key] = appraise(engine, position, deadline.left / shares, stop)
        return known.get(position.key, Findings())

    values, mistakes = [], []
    # From the end, where proofs are easy and fill the table for the positions before.
    found = look_at(position)
    while before := position.previous:
        played = value_of_last_move(position, found)
        found = look_at(before)
        if found.result == "unknown" and played.result == before.turn:
            found = replace(found, result=played.result, length=played.length, score=None)
        if _is_mistake(played, found, before.turn):
            mistakes.append(
                Mistake(
                    index=before.move_count,
                    before=found.result,
                    after=played.result,
                    better=found.move,
                )
            )
        values.append(played)
        position = before
    return Findings(values=values[::-1], mistakes=mistakes[::-1])


def _is_mistake(played: Value, best: Findings, mover: Seat) -> bool:
    if "unknown" in (played.result, best.result):
        return False
    if played.result == best.result == "solved" and played.length and best.length:
        return played.optimal and whole(played.length) > whole(best.length)
    return _worth(played.result, mover) < _worth(best.result, mover)


def _worth(result: Verdict, mover: Seat) -> int:
    return 1 if result in (mover, "solved") else 0 if result == "draw" else -1
