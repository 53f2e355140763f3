"""Small helpers on 64-bit words that every search needs."""

from harary_engine.kernel.jit import inline
from harary_engine.kernel.machine import Words, atomic_load, shift_right, wrapping_multiply

# The multipliers of the SplitMix64 finaliser, as int64.
_FIRST_MULTIPLIER = 0xBF58476D1CE4E5B9 - (1 << 64)
_SECOND_MULTIPLIER = 0x94D049BB133111EB - (1 << 64)


@inline
def scramble(word: int) -> int:
    """A one-to-one hash in which every bit of the result depends on every bit of `word`."""
    word = wrapping_multiply(word ^ shift_right(word, 30), _FIRST_MULTIPLIER)
    word = wrapping_multiply(word ^ shift_right(word, 27), _SECOND_MULTIPLIER)
    return word ^ shift_right(word, 31)


@inline
def is_stopped(flag: Words) -> bool:
    """Whether the `Stop` that `flag` belongs to is set."""
    return atomic_load(flag, 0) != 0
