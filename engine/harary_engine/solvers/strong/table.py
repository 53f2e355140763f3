"""What is guessed about positions that are not yet proved, shared by Hyatt's lockless hashing.

A position's *cost* is the logarithm of the nodes that its proof is expected still to take, and its
*work* the nodes spent on it. A slot is the key xor the entry, and the entry:

    63           16 15        0
    |     work     |   cost    |
"""

from typing import NamedTuple

from harary_engine.kernel.jit import inline, routine
from harary_engine.kernel.machine import Words, atomic_load, atomic_store
from harary_engine.solvers.strong.library import slot_of

BUCKET_WORDS = 8
WORK_SHIFT = 16
COST_ONE = 256
PROVED = 0.0
LEAST_COST = 0.25
HIGHEST_COST = 200.0
LOST = 250.0


class Estimate(NamedTuple):
    cost: float
    work: int
    """0 for a position that is not in the table."""


@inline
def pack_estimate(estimate: Estimate) -> int:
    return estimate.work << WORK_SHIFT | int(estimate.cost * COST_ONE)


@inline
def unpack_estimate(entry: int) -> Estimate:
    return Estimate((entry & ((1 << WORK_SHIFT) - 1)) / COST_ONE, entry >> WORK_SHIFT)


@inline
def _bucket(table: Words, key: int) -> int:
    return slot_of(key, len(table) // BUCKET_WORDS) * BUCKET_WORDS


@inline
def probe(table: Words, key: int) -> Estimate:
    bucket = _bucket(table, key)
    for slot in range(bucket, bucket + BUCKET_WORDS, 2):
        entry = atomic_load(table, slot + 1)
        if (atomic_load(table, slot) ^ entry) == key:
            return unpack_estimate(entry)
    return Estimate(LOST, 0)


@inline
def _write(table: Words, slot: int, key: int, entry: int) -> None:
    atomic_store(table, slot, key ^ entry)
    atomic_store(table, slot + 1, entry)


@inline
def _free_slot(table: Words, bucket: int) -> int:
    """The one with the least work. If that is in use, the next least loses one of its work, or
    two new siblings in a full bucket would drive each other out for ever."""
    least, next_least = bucket, bucket + 2
    for slot in range(bucket + 2, bucket + BUCKET_WORDS, 2):
        if table[slot + 1] < table[least + 1]:
            least, next_least = slot, least
        elif table[slot + 1] < table[next_least + 1]:
            next_least = slot
    entry = atomic_load(table, next_least + 1)
    if min(entry, table[least + 1]) >> WORK_SHIFT:
        _write(table, next_least, atomic_load(table, next_least) ^ entry, entry - (1 << WORK_SHIFT))
    return least


@routine
def record_work(table: Words, key: int, cost: float, more_work: int) -> None:
    """Update the key's own slot, or else take another."""
    bucket, added = _bucket(table, key), pack_estimate(Estimate(cost, more_work))
    for slot in range(bucket, bucket + BUCKET_WORDS, 2):
        entry = atomic_load(table, slot + 1)
        if (atomic_load(table, slot) ^ entry) == key:
            _write(table, slot, key, (entry >> WORK_SHIFT << WORK_SHIFT) + added)
            return
    _write(table, _free_slot(table, bucket), key, added)
