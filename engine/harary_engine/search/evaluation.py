"""Judging positions and moves: by the NNUE where the game has one, and otherwise by potentials."""

from typing import NamedTuple

from harary_engine.kernel.jit import Record, inline
from harary_engine.kernel.lanes import row, set_row
from harary_engine.search.board import current_ply, lift, pass_step, place
from harary_engine.search.nnue import (
    advance_lines,
    network_priorities,
    network_score,
    retreat_lines,
    start_lines,
    work_out_units,
)
from harary_engine.search.potentials import (
    advance_potential,
    potential_priorities,
    potential_score,
    start_potential,
)
from harary_engine.search.set_accumulators import LIFTED, PLACED, change_sets, start_sets
from harary_engine.search.state import PROVED, VOLATILITY_ONE

CALMEST, WILDEST = -2 * VOLATILITY_ONE, 3 * VOLATILITY_ONE // 2


class Evaluation(NamedTuple):
    score: int
    """For the mover. It never passes for a proof."""
    volatility: int
    """The log of how many times further than usual a search is expected to move the score."""


@inline
def start_evaluation(state: Record) -> None:
    if state.sees_lines:
        start_lines(state)
    elif state.uses_network:
        start_sets(state)
    else:
        start_potential(state)
    # Those that are held may be from other weights.
    if state.uses_network:
        work_out_units(state)


@inline
def make_move(state: Record, cell: int) -> None:
    """`place`, keeping the evaluation up to date."""
    if state.sees_lines:
        advance_lines(state, cell)
    elif state.uses_network:
        change_sets(state, cell, PLACED)
    else:
        advance_potential(state, cell)
    place(state, cell)


@inline
def make_pass(state: Record) -> None:
    """`pass_step`, keeping the evaluation up to date."""
    ply = current_ply(state)
    if state.uses_network:
        set_row(state.feature_total, ply + 1, row(state.feature_total, ply))
    else:
        for cell in range(state.cell_count):
            state.potential[ply + 1, cell] = state.potential[ply, cell]
    pass_step(state)


@inline
def unmake_move(state: Record, cell: int) -> None:
    lift(state, cell)
    if state.sees_lines:
        retreat_lines(state, cell)
    elif state.uses_network:
        change_sets(state, cell, LIFTED)


@inline
def evaluate(state: Record) -> Evaluation:
    score, volatility = network_score(state) if state.uses_network else (potential_score(state), 0)
    return Evaluation(
        max(-PROVED // 2, min(score, PROVED // 2)), max(CALMEST, min(volatility, WILDEST))
    )


@inline
def write_priorities(state: Record) -> None:
    """Put each cell's priority as a move, or 0 if it is useless, in the ply's list of moves."""
    if state.uses_network:
        network_priorities(state)
    else:
        potential_priorities(state)
