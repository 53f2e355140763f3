"""Solving a position on a finite board: its result, its main line and its certificate."""

from contextlib import suppress
from dataclasses import replace

from harary_engine.games import SEATS
from harary_engine.games.board import BoardPosition
from harary_engine.solve.board.bounds import Bounds
from harary_engine.solve.board.main_line import drawing_line, winning_line
from harary_engine.solve.board.oracle import Oracle, StoppedError
from harary_engine.solve.task import Progress, Solution, Task


def solve_position(position: BoardPosition, task: Task) -> Solution:
    if position.outcome:
        winner = position.outcome.winner
        return Solution(winner, 0, True, []) if winner else Solution("draw", moves=[])
    oracle = Oracle(position, task)
    bounds = Bounds(position, oracle)

    def tick() -> None:
        if task.on_progress:
            task.on_progress(Progress(oracle.nodes, str(bounds)))

    oracle.on_tick = tick
    with suppress(StoppedError):
        bounds.narrow(task.shortest)
    return replace(_solution(position, oracle, bounds), nodes=oracle.nodes)


def _solution(position: BoardPosition, oracle: Oracle, bounds: Bounds) -> Solution:
    winner, line = bounds.winner, None
    if not winner and bounds.undecided:
        least = min(prospect.too_few for prospect in bounds.undecided) + 1
        return Solution("unknown", lower_bound=least, note=f"Stopped early: {bounds}.")
    # In a draw the mover's move comes from the proof that the other player cannot win.
    cell = (winner or bounds.prospects[-1]).cell
    move = position.legal_moves[0] if cell is None else position.game.layout.names[cell]
    with suppress(StoppedError):
        line = (
            winning_line(oracle, position, move, winner)
            if winner
            else drawing_line(oracle, position, move)
        )
    if not winner:
        return Solution("draw", moves=line, best_move=move)
    fewest = None if winner.is_settled else winner.too_few + 1
    return Solution(SEATS[winner.player], winner.enough, winner.is_settled, line, move, fewest)
