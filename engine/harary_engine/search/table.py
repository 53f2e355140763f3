"""The transposition table, which threads share without a lock (Hyatt's lockless hashing).

A slot is two words: the key xor the entry, and the entry. A slot that two threads wrote at once
then matches no key. A bucket is four slots, one cache line.

    63      30 29   22 21    12 11   10 9        0
    |  score  |  age  | depth  | bound | cell + 1 |
"""

from typing import NamedTuple

import numpy as np

from harary_engine.kernel.jit import inline, routine
from harary_engine.kernel.machine import Words, atomic_load, atomic_store, prefetch, shift_right
from harary_engine.kernel.records import aligned_zeros
from harary_engine.search.state import NO_CELL

BUCKET_WORDS = 8
NO_BOUND, AT_LEAST, AT_MOST = 0, 1, 2
EXACT = AT_LEAST | AT_MOST
DEEPEST = 1023
AGES = 256

_BOUND_SHIFT, _DEPTH_SHIFT, _AGE_SHIFT, _SCORE_SHIFT = 10, 12, 22, 30


class Entry(NamedTuple):
    cell: int
    bound: int
    depth: int
    score: int


NO_ENTRY = Entry(NO_CELL, NO_BOUND, 0, 0)


def new_table(megabytes: int) -> Words:
    return aligned_zeros(megabytes << 20).view(np.int64)


@inline
def _bucket(table: Words, key: int) -> int:
    return ((shift_right(key, 33) * (len(table) // BUCKET_WORDS)) >> 31) * BUCKET_WORDS


@inline
def prefetch_bucket(table: Words, key: int) -> None:
    prefetch(table, _bucket(table, key))


@routine
def probe(table: Words, key: int) -> Entry:
    bucket = _bucket(table, key)
    for slot in range(bucket, bucket + BUCKET_WORDS, 2):
        word = atomic_load(table, slot + 1)
        if (atomic_load(table, slot) ^ word) == key:
            cell, bound = (word & ((1 << _BOUND_SHIFT) - 1)) - 1, (word >> _BOUND_SHIFT) & EXACT
            return Entry(cell, bound, (word >> _DEPTH_SHIFT) & DEEPEST, word >> _SCORE_SHIFT)
    return NO_ENTRY


@routine
def store(table: Words, key: int, entry: Entry, age: int) -> None:
    """Replace the key's own slot, or else the shallowest, an earlier search's first."""
    bucket = _bucket(table, key)
    victim, least_worth = bucket, 2 * DEEPEST + 2
    for slot in range(bucket, bucket + BUCKET_WORDS, 2):
        held = atomic_load(table, slot + 1)
        if (atomic_load(table, slot) ^ held) == key:
            victim = slot
            break
        is_current = held != 0 and ((held >> _AGE_SHIFT) & (AGES - 1)) == age
        worth = ((held >> _DEPTH_SHIFT) & DEEPEST) + (DEEPEST + 1 if is_current else 0)
        if worth < least_worth:
            victim, least_worth = slot, worth
    word = (entry.score << _SCORE_SHIFT) | (age << _AGE_SHIFT) | (entry.depth << _DEPTH_SHIFT)
    word |= (entry.bound << _BOUND_SHIFT) | (entry.cell + 1)
    atomic_store(table, victim, key ^ word)
    atomic_store(table, victim + 1, word)
