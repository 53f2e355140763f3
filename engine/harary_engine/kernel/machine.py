"""Single machine instructions for kernels.

Each is written twice: in Python, which says what it means and runs when the JIT is off, and as
the LLVM instruction that replaces it in compiled code. Words are int64, read as 64 plain bits.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numpy.typing import NDArray

from harary_engine.kernel.intrinsics import F, Llvm, address, call_llvm, intrinsic

Words: TypeAlias = NDArray[np.int64]

WORD_MASK = (1 << 64) - 1
_INT32 = ir.IntType(32)


def _on_element(emit: Callable[..., Llvm]) -> Callable[[F], F]:
    """An intrinsic whose array and index reach `emit` as that element's address."""
    return intrinsic(
        types.int64,
        lambda builder, array, index, *rest: emit(builder, address(builder, array, index), *rest),
    )


def _signed(value: int) -> int:
    return ((value + (1 << 63)) & WORD_MASK) - (1 << 63)


@intrinsic(types.int64, lambda builder, word: builder.ctpop(word))
def popcount(word: int) -> int:
    return (int(word) & WORD_MASK).bit_count()


@intrinsic(types.int64, lambda builder, word: builder.cttz(word, cgutils.false_bit))
def lowest_bit(word: int) -> int:
    """The number of the lowest set bit, or 64 if there is none."""
    return (int(word) & -int(word)).bit_length() - 1 if word else 64


@intrinsic(types.int64, lambda builder, word, places: builder.lshr(word, places))
def shift_right(word: int, places: int) -> int:
    """A shift that brings in zeros, where `>>` would copy the sign. `places` is below 64."""
    return _signed((int(word) & WORD_MASK) >> int(places))


@intrinsic(types.int64, lambda builder, left, right: builder.mul(left, right))
def wrapping_multiply(left: int, right: int) -> int:
    """The low 64 bits of the product. LLVM may assume that a plain `*` never overflows."""
    return _signed(int(left) * int(right))


@_on_element(lambda builder, at: builder.load_atomic(at, "acquire", 8))
def atomic_load(words: Words, index: int) -> int:
    """A read that is never hoisted out of a loop."""
    return int(words[index])


def _emit_store(builder: Llvm, at: Llvm, value: Llvm) -> Llvm:
    builder.store_atomic(value, at, "release", 8)
    return value


@_on_element(_emit_store)
def atomic_store(words: Words, index: int, value: int) -> int:
    words[index] = value
    return value


def _emit_exchange(builder: Llvm, at: Llvm, expected: Llvm, value: Llvm) -> Llvm:
    return builder.extract_value(builder.cmpxchg(at, expected, value, "acq_rel", "acquire"), 0)


@_on_element(_emit_exchange)
def compare_exchange(words: Words, index: int, expected: int, value: int) -> int:
    """Store `value` if the word is `expected`. Returns the word as it was before."""
    before = int(words[index])
    if before == expected:
        words[index] = value
    return before


def _emit_prefetch(builder: Llvm, at: Llvm) -> Llvm:
    for_reading, keep_close, as_data = _INT32(0), _INT32(3), _INT32(1)
    pointer = builder.bitcast(at, cgutils.voidptr_t)
    call_llvm(builder, "prefetch.p0", ir.VoidType(), pointer, for_reading, keep_close, as_data)
    return ir.IntType(64)(0)


@_on_element(_emit_prefetch)
def prefetch(items: NDArray[Any], index: int) -> int:
    """Start loading an element of a flat array into the processor's cache."""
    return 0
