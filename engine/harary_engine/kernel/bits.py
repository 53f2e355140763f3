"""Sets of small numbers as bits, of any fixed width, for kernels.

A kernel uses one as Python uses a frozenset: `&`, `|`, `-`, `in`, `len`, `for` and truth all
work. So the search is written once, and compiled for 64 cells or for a larger board.

NumPy has no such type. A record declares the field with `bits_field`, which makes it bytes, and a
kernel sees the bytes as sets once it has passed the array through `with_bits`. The functions
without a body exist only in compiled code.
"""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numba import types
from numba.core import cgutils
from numpy.typing import NDArray

from harary_engine.kernel.bit_types import (
    BYTES_FIELD,
    LONE,
    WORD,
    BitsType,
    StretchType,
    emit_lowest,
    emit_word,
    lane_count,
    retyped,
)
from harary_engine.kernel.intrinsics import Llvm, address, intrinsic

Bits: TypeAlias = frozenset[int]

NO_CELL = -1


def bits_field(width: int) -> np.dtype[Any]:
    return np.dtype([(BYTES_FIELD, f"S{width // 8}")])


def write_masks(fields: NDArray[Any], masks: Sequence[int]) -> None:
    """Put Python's own bit masks at the start of an array of `bits_field`."""
    fields[BYTES_FIELD][: len(masks)] = [mask.to_bytes(fields.itemsize, "little") for mask in masks]


def read_mask(field: np.void) -> int:
    return int.from_bytes(field[BYTES_FIELD], "little")


def _emit_view(builder: Llvm, array: Llvm) -> Llvm:
    """The same array without its owner, so that numba counts no references to it."""
    return builder.insert_value(array, array.type.elements[0](None), 0)


@intrinsic(lambda records: records.copy(dtype=retyped(records.dtype)), _emit_view)
def with_bits(records: NDArray[Any]) -> NDArray[Any]:
    """A view of an array of records, with each `bits_field` in it as a set."""
    raise NotImplementedError


@intrinsic(LONE, lambda builder, member: member)
def only(member: int) -> Bits:
    """The set of one member, or the empty set for NO_CELL."""
    raise NotImplementedError


@intrinsic(LONE, lambda builder: WORD(NO_CELL))
def nothing() -> Bits:
    raise NotImplementedError


@intrinsic(lambda bits: bits, lambda builder, bits: bits.type(None))
def empty_like(bits: Bits) -> Bits:
    """`nothing()` with the width of `bits`, to start a variable with."""
    raise NotImplementedError


@intrinsic(types.int64, emit_lowest, BitsType)
def lowest(bits: Bits) -> int:
    """The least member of a set that is not empty."""
    raise NotImplementedError


@intrinsic(types.int64, lambda builder, bits: WORD(lane_count(bits)), BitsType)
def word_count(bits: Bits) -> int:
    raise NotImplementedError


@intrinsic(types.int64, emit_word, BitsType)
def word_at(bits: Bits, index: int) -> int:
    """Members 64 * index and up, as the bits of a word."""
    raise NotImplementedError


def _emit_stretch(builder: Llvm, sets: Llvm, begin: Llvm, end: Llvm) -> Llvm:
    first = address(builder, sets, begin)
    return cgutils.make_anonymous_struct(builder, [first, builder.sub(end, begin)])


@intrinsic(lambda sets, begin, end: StretchType(sets.dtype), _emit_stretch)
def stretch(sets: NDArray[Any], begin: int, end: int) -> Iterable[Bits]:
    """`sets[begin:end]` to loop over. Unlike a slice, a routine may return it."""
    raise NotImplementedError
