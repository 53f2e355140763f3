"""Full strength on a board: the solver's move where it has one in time, else the search's."""

from collections.abc import Callable
from dataclasses import replace

from harary_engine.games.board import BoardPosition
from harary_engine.play.choice import Choice
from harary_engine.play.limits import SOLVER_MB
from harary_engine.search.state import WIN
from harary_engine.solvers import Solution, solve
from harary_engine.stop import Stop

# With more empty cells than this, the solver's share of the time would mostly be wasted.
MOST_EMPTY_CELLS = 64
SOLVER_SHARE = 0.5
TRAP_SHARE = 0.1


def choose_perfectly(
    position: BoardPosition,
    search: Callable[[Stop], Choice],
    seconds: float,
    threads: int,
    stop: Stop,
) -> Choice:
    def settle(subject: BoardPosition, shortest: bool, share: float) -> Solution:
        with stop.within(share * seconds) as slice_over:
            return solve(
                subject, shortest=shortest, threads=threads, memory_mb=SOLVER_MB, stop=slice_over
            )

    if position.empty_mask.bit_count() > MOST_EMPTY_CELLS:
        return search(stop)
    solution = settle(position, True, SOLVER_SHARE)
    if solution.result == "unknown" or not solution.best_move:
        return search(stop)
    if solution.result == "draw":
        # Many moves hold a draw. The search's choice gives the opponent more chances to go wrong.
        with stop.within(TRAP_SHARE * seconds) as slice_over:
            trap = search(slice_over)
        if settle(position.play(trap.move), False, 1.0).result == "draw":
            return replace(trap, score=0, result="draw", length=None)
    return _solved_choice(position, solution, solution.best_move)


def _solved_choice(position: BoardPosition, solution: Solution, move: str) -> Choice:
    sign = 0 if solution.result == "draw" else 1 if solution.result == position.turn else -1
    line = solution.moves or [move]
    score = sign * (WIN - len(line))
    choice = Choice(move, score, solution.result, solution.length, line)
    return replace(choice, optimal=solution.optimal, nodes=solution.nodes)
