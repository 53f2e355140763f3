"""The inner loops of `block_search`. A block's row has one byte, a distance, for each opening."""

from typing import NamedTuple

import numpy as np

from harary_engine.kernel.jit import inline, kernel
from harary_engine.kernel.machine import Words, compare_exchange, lowest_bit
from harary_engine.kernel.records import widen
from harary_engine.kernel.words import is_stopped
from harary_engine.solvers.hanoi.gates import GATES, Bytes

UNREACHED = 254
"""One more still fits in a byte."""
NO_SOLUTION = 2 * UNREACHED
NO_ROW = 0
"""The row, UNREACHED throughout, that stands for every block not yet visited."""
GATE_COUNT = len(GATES)


class Side(NamedTuple):
    """The search from one end. Only the thread that visits a block writes its row."""

    large_disks: int
    rows: Bytes
    row_of: Words
    due: Words
    """For each block, the least distance that a neighbour offers and that it has not taken."""


@kernel
def block_beyond(block: int, gate: int, large_disks: int) -> int:
    """The block after the one move through `gate`; the same block if both its pegs are bare."""
    first, second = GATES[gate]
    for disk in range(large_disks):
        peg = (block >> (2 * disk)) & 3
        if peg in (first, second):
            return block ^ ((first ^ second) << (2 * disk))
    return block


@inline
def _best_offer(offering: Bytes, taking: Bytes) -> int:
    """The least distance with which one more move would improve on `taking`."""
    best = np.uint8(UNREACHED)
    for index in range(len(offering)):
        offer = np.uint8(offering[index] + 1)
        best = min(best, offer if offer < taking[index] else np.uint8(UNREACHED))
    return widen(best)


@inline
def _first_least(values: Words) -> int:
    best = 0
    for index in range(1, len(values)):
        if values[index] < values[best]:
            best = index
    return best


@inline
def _lower_due(due: Words, block: int, distance: int) -> None:
    before = due[block]
    while before > distance:
        before = compare_exchange(due, block, before, distance)


@inline
def _spread(row: Bytes, distance: int, onward: Bytes) -> None:
    for gate in range(GATE_COUNT):
        known, further = row[gate], onward[gate]
        for index in range(len(known)):
            known[index] = min(known[index], np.uint8(distance + further[index]))


@inline
def _take_offers(
    row: Bytes, gate: int, offering: Bytes, distance: int, between: Bytes, flags: Words
) -> None:
    """Enter by every opening of `gate` that is offered at `distance` and is not nearer already."""
    taking, flag_bytes = row[gate], flags.view(np.uint8)
    for index in range(len(taking)):
        offer = np.uint8(offering[index] + 1)
        flag_bytes[index] = (offer == np.uint8(distance)) & (offer < taking[index])
    # Few flags are set, so they are read eight at a time.
    for index in range(len(flags)):
        word = flags[index]
        while word:
            _spread(row, distance, between[gate, 8 * index + lowest_bit(word) // 8])
            word &= word - 1


@inline
def _least_total(ours: Bytes, theirs: Bytes) -> int:
    least = np.int16(NO_SOLUTION)
    for gate in range(GATE_COUNT):
        for index in range(ours.shape[1]):
            least = min(least, np.int16(ours[gate, index] + theirs[gate, index]))
    return widen(least)


@kernel
def visit_blocks(
    side: Side, other: Side, horizon: int, between: Bytes, stop: Words, blocks: Words
) -> Words:
    """Let each block take the offers up to `horizon`, nearest first, and make offers in turn.

    Returns the length of the shortest solution now known through each block.
    """
    totals = np.empty(len(blocks), np.int64)
    rows, row_of = side.rows, side.row_of
    flags = np.empty(rows.shape[2] // 8, np.int64)
    beyond, offers = np.empty(GATE_COUNT, np.int64), np.empty(GATE_COUNT, np.int64)
    for index in range(len(blocks)):
        if is_stopped(stop):
            break
        block = blocks[index]
        row = rows[row_of[block]]
        for gate in range(GATE_COUNT):
            beyond[gate] = block_beyond(block, gate, side.large_disks)
            offers[gate] = _best_offer(rows[row_of[beyond[gate]], gate], row[gate])
        gate = _first_least(offers)
        while offers[gate] <= horizon:
            offering = rows[row_of[beyond[gate]], gate]
            _take_offers(row, gate, offering, offers[gate], between, flags)
            offers[gate] = _best_offer(offering, row[gate])
            gate = _first_least(offers)
        _lower_due(side.due, block, offers[gate])
        for gate in range(GATE_COUNT):
            offer = _best_offer(row[gate], rows[row_of[beyond[gate]], gate])
            _lower_due(side.due, beyond[gate], offer)
        met = other.row_of[block]
        totals[index] = NO_SOLUTION if met == NO_ROW else _least_total(row, rows[met])
    return totals
