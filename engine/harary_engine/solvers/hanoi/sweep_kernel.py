"""Breadth-first search of every position, a machine word of positions at a time.

A position's code is its places read as a number in base `pegs`, smallest disk lowest. A word has a
bit for each arrangement of the few smallest disks, and the other disks give the word's index.
Moving a small disk shifts bits within a word. Moving a large one copies to another word the bits
whose small disks are out of its way.

Two planes of words hold the state of the search, and swap roles at each distance:

    this plane   other plane
        0             0         not reached
        1             0         at this distance
        0             1         at the next distance
        1             1         expanded
"""

import numpy as np
from numpy.typing import NDArray

from harary_engine.games.hanoi.pegs import MAX_PEGS
from harary_engine.kernel.jit import Record, inline, kernel
from harary_engine.kernel.machine import Words, lowest_bit, popcount, prefetch, shift_right
from harary_engine.kernel.records import widen
from harary_engine.kernel.words import is_stopped

WORD_BITS = 64
PREFETCH_AHEAD = 8
WORD_RULES = np.dtype(
    [
        ("pegs", np.uint32),
        ("large_disks", np.int32),
        ("positions_a_word", np.int64),
        # Small moves change a code by plus or minus `steps`; the masks say where each is legal.
        ("step_count", np.int64),
        ("steps", np.int64, WORD_BITS),
        ("may_rise", np.int64, WORD_BITS),
        ("may_fall", np.int64, WORD_BITS),
        # For each peg: the pegs that it leads to, and the bits with no small disk on it.
        ("targets", np.int64, MAX_PEGS),
        ("uncovered", np.int64, MAX_PEGS),
    ]
)


@inline
def _after_small_moves(rules: Record, bits: int) -> int:
    reached = 0
    for index in range(rules.step_count):
        step = rules.steps[index]
        reached |= (bits & rules.may_rise[index]) << step
        reached |= shift_right(bits & rules.may_fall[index], step)
    return reached


@inline
def _reach(
    planes: Words, plane: int, word: int, bits: int, queue: NDArray[np.uint32], queued: int
) -> int:
    """Put the new `bits` at the next distance, and the word in the queue if it was not yet."""
    this, other = np.uint64(2 * word + plane), np.uint64(2 * word + 1 - plane)
    waiting = planes[other] & ~planes[this]
    new = bits & ~(planes[this] | planes[other])
    planes[other] |= new
    # The entry is always written and only sometimes kept, which spares a branch.
    queue[np.uint64(queued)] = word
    return queued + int((waiting == 0) & (new != 0))


@inline
def _expand(
    rules: Record,
    planes: Words,
    plane: int,
    word: int,
    bits: int,
    queue: NDArray[np.uint32],
    queued: int,
) -> int:
    queued = _reach(planes, plane, word, _after_small_moves(rules, bits), queue, queued)
    open_pegs = (1 << rules.pegs) - 1
    digits, weight = np.uint32(word), 1
    for _ in range(rules.large_disks):
        source = widen(digits % rules.pegs)
        if (open_pegs >> source) & 1:
            open_pegs ^= 1 << source
            free_to_leave = bits & rules.uncovered[source]
            targets = rules.targets[source] & open_pegs
            while targets:
                target = lowest_bit(targets)
                targets &= targets - 1
                moved = free_to_leave & rules.uncovered[target]
                if moved:
                    neighbour = word + (target - source) * weight
                    queued = _reach(planes, plane, neighbour, moved, queue, queued)
            if popcount(open_pegs) == 1:
                break
        digits = np.uint32(digits // rules.pegs)
        weight *= rules.pegs
    return queued


@kernel
def sweep(
    rules: Record,
    root: int,
    goal: int,
    planes: Words,
    queues: NDArray[np.uint32],
    counts: Words,
    distances: NDArray[np.int16],
    stop: Words,
) -> tuple[int, int]:
    """Count the positions at each distance from `root`, and fill `distances` unless it is empty.

    Returns the number of distances, or 0 if stopped or if `counts` is too short, and the distance
    of `goal`. `planes` and `counts` must be zero, and each of the two `queues` one longer than the
    number of words.
    """
    root_word, root_bit = divmod(root, rules.positions_a_word)
    goal_word, goal_bit = divmod(goal, rules.positions_a_word)
    queues[0, 0], planes[2 * root_word] = root_word, 1 << root_bit
    goal_distance = 0
    queued = 1
    for distance in range(len(counts)):
        plane = distance & 1
        layer, queue = queues[plane], queues[1 - plane]
        layer_size, queued = queued, 0
        for index in range(layer_size):
            if is_stopped(stop):
                return 0, goal_distance
            prefetch(planes, 2 * widen(layer[min(index + PREFETCH_AHEAD, layer_size - 1)]))
            word = widen(layer[index])
            bits = planes[2 * word + plane] & ~planes[2 * word + 1 - plane]
            planes[2 * word + 1 - plane] |= bits
            counts[distance] += popcount(bits)
            if word == goal_word and (bits >> goal_bit) & 1:
                goal_distance = distance
            queued = _expand(rules, planes, plane, word, bits, queue, queued)
            while bits and len(distances):
                distances[word * rules.positions_a_word + lowest_bit(bits)] = distance
                bits &= bits - 1
        if not queued:
            return distance + 1, goal_distance
    return 0, goal_distance
