"""Minimax with alpha-beta pruning, for any board game. It never loses at tic-tac-toe.

harary bot minimax_bot.py --game tictactoe --opponent random --games 10
"""

import math
import random

from harary_clients.sdk import State
from harary_engine import Position

# It looks as far ahead as roughly this many positions allow.
EFFORT = 400_000


def move(state: State) -> str:
    depth = int(math.log(EFFORT, max(2, len(state.legal)))) + 1
    random.shuffle(state.legal)
    best_move, best = state.legal[0], -math.inf
    for candidate in state.legal:
        value = minimax(state.position.play(candidate), state.seat, depth - 1, best, math.inf)
        if value > best:
            best_move, best = candidate, value
    return best_move


def minimax(position: Position, me: str | None, depth: int, alpha: float, beta: float) -> float:
    """What `position` is worth to `me`, kept between `alpha` and `beta`."""
    if position.outcome:
        if position.outcome.winner is None:
            return 0
        # Sooner is better for a win, and later for a loss.
        return 1 + depth if position.outcome.winner == me else -1 - depth
    if depth == 0:
        return 0  # A guess at who is ahead would make this bot much stronger.
    for candidate in position.legal_moves:
        value = minimax(position.play(candidate), me, depth - 1, alpha, beta)
        # Ask whose turn it is, because some games have two stones a turn.
        if position.turn == me:
            alpha = max(alpha, value)
        else:
            beta = min(beta, value)
        if alpha >= beta:
            break
    return alpha if position.turn == me else beta
