"""Playing a solved position to its end."""

from contextlib import suppress

from harary_engine.games import SEATS
from harary_engine.games.board import BoardPosition
from harary_engine.games.board.rules import FIRST
from harary_engine.proofs.tree_rules import members
from harary_engine.solvers.board.oracle import Oracle, Question
from harary_engine.solvers.common.task import Solution
from harary_engine.stop import StoppedError

# Moves that the proof had no need to search may be costly, so the line of a draw gets only this
# many nodes, plus as many as the result took.
_LEAST_NODES = 5000


def main_line(oracle: Oracle, start: BoardPosition, solution: Solution) -> list[str]:
    """The play from the solution's best move on, to the end unless a stop or a long draw cuts it.

    In a draw neither player lets the other win. If the length of a win is the least, the loser
    holds out for all of it.
    """
    if solution.best_move is None:
        return []
    position = start.play(solution.best_move)
    budget = (solution.length or 0) - (start.turn == solution.result)
    most_nodes = 2 * oracle.nodes + _LEAST_NODES
    with suppress(StoppedError):
        while not position.outcome:
            is_winner = position.turn == solution.result
            if solution.result == "draw":
                rival = FIRST if position.game.rules.weak else 1 - position.player
                answer = oracle.attempt(Question.at(position, rival), most_nodes - oracle.nodes)
            else:
                # The reply that stops a quicker win is the longest resistance.
                shortfall = solution.optimal and not is_winner
                winner = SEATS.index(solution.result)
                answer = oracle.ask(Question.at(position, winner, budget - shortfall))
            if not answer:
                break
            cell = next(members(position.empty_mask)) if answer.cell is None else answer.cell
            position, budget = position.play(position.game.layout.names[cell]), budget - is_winner
    return position.moves[start.move_count :]
