"""Playing a solved position to its end."""

from harary_engine.games.board import BoardPosition
from harary_engine.games.board.rules import FIRST
from harary_engine.solve.board.bounds import Prospect
from harary_engine.solve.board.oracle import Answer, Oracle, Question


def winning_line(oracle: Oracle, start: BoardPosition, move: str, winner: Prospect) -> list[str]:
    """The line from `move` on. If the length is the least, the loser holds out for all of it."""
    assert winner.enough is not None
    position, budget = start.play(move), winner.enough - (start.player == winner.player)
    while not position.outcome:
        is_winner = position.player == winner.player
        # The reply that stops a quicker win is the longest resistance.
        shortfall = winner.is_settled and not is_winner
        answer = oracle.ask(Question.at(position, winner.player, budget - shortfall))
        position = _after(position, answer)
        budget -= is_winner
    return position.moves[start.move_count :]


def drawing_line(oracle: Oracle, start: BoardPosition, move: str) -> list[str]:
    """The line from `move` on, in which neither player lets the other win."""
    position = start.play(move)
    while not position.outcome:
        rival = FIRST if position.game.rules.weak else 1 - position.player
        position = _after(position, oracle.ask(Question.at(position, rival)))
    return position.moves[start.move_count :]


def _after(position: BoardPosition, answer: Answer) -> BoardPosition:
    empty = position.empty_mask
    cell = (empty & -empty).bit_length() - 1 if answer.cell is None else answer.cell
    return position.play(position.game.layout.names[cell])
