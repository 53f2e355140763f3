"""Playing a solved position to its end."""

from harary_engine.games import SEATS
from harary_engine.games.board import BoardPosition
from harary_engine.games.board.rules import FIRST
from harary_engine.proofs.tree_rules import members
from harary_engine.solve.board.oracle import Oracle, Question
from harary_engine.solve.task import Solution


def main_line(oracle: Oracle, start: BoardPosition, solution: Solution) -> list[str]:
    """The play from the solution's best move on.

    In a draw neither player lets the other win. If the length of a win is the least, the loser
    holds out for all of it.
    """
    position, budget = start, solution.length or 0
    while not position.outcome:
        is_winner = position.turn == solution.result
        if position is start and solution.best_move:
            move = solution.best_move
        elif solution.result == "draw":
            rival = FIRST if position.game.rules.weak else 1 - position.player
            move = _move(position, oracle.ask(Question.at(position, rival)).cell)
        else:
            # The reply that stops a quicker win is the longest resistance.
            shortfall = solution.optimal and not is_winner
            question = Question.at(position, SEATS.index(solution.result), budget - shortfall)
            move = _move(position, oracle.ask(question).cell)
        position, budget = position.play(move), budget - is_winner
    return position.moves[start.move_count :]


def _move(position: BoardPosition, cell: int | None) -> str:
    return position.game.layout.names[next(members(position.empty_mask)) if cell is None else cell]
