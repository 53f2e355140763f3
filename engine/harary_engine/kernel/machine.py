"""Single machine instructions for kernels.

Each is written twice: in Python, which says what it means and runs when the JIT is off, and as
the LLVM instruction that replaces it in compiled code. Words are int64, read as 64 plain bits.
"""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable
from numpy.typing import NDArray

F = TypeVar("F", bound=Callable[..., Any])
Words: TypeAlias = NDArray[np.int64]
Llvm: TypeAlias = Any

WORD_MASK = (1 << 64) - 1
_INT32 = ir.IntType(32)


def _compiled_as(emit: Callable[..., Llvm]) -> Callable[[F], F]:
    """Replace a function by `emit(builder, *arguments)`, which gives an int64.

    Integers arrive as int64, and an array with the index after it as that element's address.
    """

    def lower(context: Llvm, builder: Llvm, signature: Llvm, values: Llvm) -> Llvm:
        arguments = [
            context.make_array(kind)(context, builder, value).data
            if isinstance(kind, types.Array)
            else context.cast(builder, value, kind, types.int64)
            for kind, value in zip(signature.args, values, strict=True)
        ]
        if isinstance(signature.args[0], types.Array):
            arguments[:2] = [builder.gep(arguments[0], [arguments[1]])]
        return emit(builder, *arguments)

    def register(function: F) -> F:
        def typer(
            first: Llvm, second: Llvm = None, third: Llvm = None, fourth: Llvm = None
        ) -> Llvm:
            return types.int64

        type_callable(function)(lambda context: typer)
        lower_builtin(function, types.VarArg(types.Any))(lower)
        return function

    return register


def _signed(value: int) -> int:
    return (value + (1 << 63) & WORD_MASK) - (1 << 63)


@_compiled_as(lambda builder, word: builder.ctpop(word))
def popcount(word: int) -> int:
    return (int(word) & WORD_MASK).bit_count()


@_compiled_as(lambda builder, word: builder.cttz(word, cgutils.false_bit))
def lowest_bit(word: int) -> int:
    """The number of the lowest set bit, or 64 if there is none."""
    return (int(word) & -int(word)).bit_length() - 1 if word else 64


@_compiled_as(lambda builder, word, places: builder.lshr(word, places))
def shift_right(word: int, places: int) -> int:
    """A shift that brings in zeros, where `>>` would copy the sign. `places` is below 64."""
    return _signed((int(word) & WORD_MASK) >> int(places))


@_compiled_as(lambda builder, left, right: builder.mul(left, right))
def wrapping_multiply(left: int, right: int) -> int:
    """The low 64 bits of the product. LLVM may assume that a plain `*` never overflows."""
    return _signed(int(left) * int(right))


@_compiled_as(lambda builder, address: builder.load_atomic(address, "acquire", 8))
def atomic_load(words: Words, index: int) -> int:
    """A read that is never hoisted out of a loop."""
    return int(words[index])


def _emit_store(builder: Llvm, address: Llvm, value: Llvm) -> Llvm:
    builder.store_atomic(value, address, "release", 8)
    return value


@_compiled_as(_emit_store)
def atomic_store(words: Words, index: int, value: int) -> int:
    words[index] = value
    return value


@_compiled_as(lambda builder, address, value: builder.atomic_rmw("add", address, value, "acq_rel"))
def atomic_add(words: Words, index: int, value: int) -> int:
    """Returns the word as it was before."""
    before = int(words[index])
    words[index] = before + value
    return before


@_compiled_as(lambda builder, address, value: builder.atomic_rmw("or", address, value, "acq_rel"))
def atomic_or(words: Words, index: int, value: int) -> int:
    """Returns the word as it was before."""
    before = int(words[index])
    words[index] = before | value
    return before


def _emit_exchange(builder: Llvm, address: Llvm, expected: Llvm, value: Llvm) -> Llvm:
    return builder.extract_value(builder.cmpxchg(address, expected, value, "acq_rel", "acquire"), 0)


@_compiled_as(_emit_exchange)
def compare_exchange(words: Words, index: int, expected: int, value: int) -> int:
    """Store `value` if the word is `expected`. Returns the word as it was before."""
    before = int(words[index])
    if before == expected:
        words[index] = value
    return before


def _emit_prefetch(builder: Llvm, address: Llvm) -> Llvm:
    kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, _INT32, _INT32, _INT32])
    function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    for_reading, keep_close, as_data = _INT32(0), _INT32(3), _INT32(1)
    builder.call(
        function, [builder.bitcast(address, cgutils.voidptr_t), for_reading, keep_close, as_data]
    )
    return ir.IntType(64)(0)


@_compiled_as(_emit_prefetch)
def prefetch(items: NDArray[Any], index: int) -> int:
    """Start loading an element of a flat array into the processor's cache."""
    return 0
