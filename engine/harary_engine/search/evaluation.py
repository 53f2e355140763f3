"""Judging positions and moves: by the NNUE in five in a row, and otherwise by potentials."""

from harary_engine.kernel.jit import Record, inline
from harary_engine.search.board import lift, place
from harary_engine.search.nnue import (
    advance_network,
    network_priorities,
    network_score,
    retreat_network,
    start_network,
)
from harary_engine.search.potentials import (
    advance_potential,
    potential_priorities,
    potential_score,
    start_potential,
)
from harary_engine.search.state import PROVED


@inline
def start_evaluation(state: Record) -> None:
    if state.uses_network:
        start_network(state)
    else:
        start_potential(state)


@inline
def make_move(state: Record, cell: int) -> None:
    """`place`, keeping the evaluation up to date."""
    if state.uses_network:
        advance_network(state, cell)
    else:
        advance_potential(state, cell)
    place(state, cell)


@inline
def unmake_move(state: Record, cell: int) -> None:
    lift(state, cell)
    if state.uses_network:
        retreat_network(state, cell)


@inline
def evaluate(state: Record) -> int:
    """The score for the mover, which never passes for a proof."""
    score = network_score(state) if state.uses_network else potential_score(state)
    return max(-PROVED // 2, min(score, PROVED // 2))


@inline
def write_priorities(state: Record) -> None:
    """Put each cell's priority as a move, or 0 if it is useless, in the ply's list of moves."""
    if state.uses_network:
        network_priorities(state)
    else:
        potential_priorities(state)
