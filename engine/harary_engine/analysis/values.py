"""The value of each legal move: proved where that is quick, and otherwise estimated."""

from harary_engine.analysis.appraisal import Deadline, search, value_of_last_move
from harary_engine.analysis.findings import Findings, Value
from harary_engine.analysis.merit import ranked_moves
from harary_engine.games import Position
from harary_engine.play.engine import Engine
from harary_engine.play.limits import SOLVER_MB, Limits
from harary_engine.play.perfect_play import MOST_EMPTY_CELLS
from harary_engine.solvers.move_values import value_moves
from harary_engine.stop import Stop

FIRST_NODES = 200
NODES_GROWTH = 4
MOST_NODES = 10**9
SOLVER_SHARE = 0.7


def find_values(engine: Engine, position: Position, seconds: float, stop: Stop) -> Findings:
    deadline = Deadline(seconds, stop)
    values = {move: Value(move=move) for move in position.legal_moves}
    is_puzzle = position.game.is_puzzle
    if values and (is_puzzle or len(values) <= MOST_EMPTY_CELLS):
        share = seconds if is_puzzle else SOLVER_SHARE * seconds
        proved = value_moves(position, shortest=True, seconds=share, memory_mb=SOLVER_MB, stop=stop)
        for move, found in proved.items():
            values[move] = Value(move, found.result, found.length, found.optimal)
    if not is_puzzle and not deadline.passed:
        _estimate(engine, position, values, deadline, stop)
    return Findings(values=list(values.values()))


def _estimate(
    engine: Engine, position: Position, values: dict[str, Value], deadline: Deadline, stop: Stop
) -> None:
    """Search after each unproved move in ever longer rounds, so that all get a look."""
    nodes, moves = FIRST_NODES, ranked_moves(position)
    while moves := [move for move in moves if values[move].result == "unknown"]:
        for move in moves:
            if deadline.passed:
                return
            after = position.play(move)
            found = search(engine, after, Limits(nodes=nodes, seconds=deadline.left), stop)
            if deadline.passed:
                return
            values[move] = value_of_last_move(after, found)
        nodes = min(NODES_GROWTH * nodes, MOST_NODES)
