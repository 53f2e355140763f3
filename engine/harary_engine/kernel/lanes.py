"""SIMD vectors of LANES integers or floats, which stay in the processor's vector registers.

LLVM does not vectorise short fixed loops over the fields of one record, so these say it outright.
`+ - *`, and for integers `& >>`, work lane by lane. Any operand after the first may be a number,
which stands for itself in every lane. With the JIT off, a vector is a NumPy array.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import models, register_model
from numpy.typing import NDArray

from harary_engine.kernel.intrinsics import F, Llvm, address, call_llvm, intrinsic, splat
from harary_engine.kernel.records import LANES

Lanes: TypeAlias = NDArray[Any]
Rows: TypeAlias = NDArray[Any]
"""A contiguous array, read as rows of LANES numbers."""

_INT32, _FLOAT = ir.IntType(32), ir.FloatType()
_INT16_LANES, _INT32_LANES = ir.VectorType(ir.IntType(16), LANES), ir.VectorType(_INT32, LANES)
_FAST = ("fast",)


class _LanesType(types.Type):  # type: ignore[misc]
    def __init__(self, element: Llvm) -> None:
        self.element = element
        super().__init__(f"lanes({element})")


@register_model(_LanesType)  # type: ignore[untyped-decorator]
def _lanes_model(manager: Llvm, kind: _LanesType) -> Llvm:
    element = manager.lookup(kind.element).get_value_type()
    return models.PrimitiveModel(manager, kind, ir.VectorType(element, LANES))


def _row_address(builder: Llvm, rows: Llvm, number: Llvm) -> Llvm:
    first = address(builder, rows, builder.mul(number, number.type(LANES)))
    return builder.bitcast(first, ir.VectorType(first.type.pointee, LANES).as_pointer())


def _emit_load(builder: Llvm, rows: Llvm, number: Llvm) -> Llvm:
    return builder.load(_row_address(builder, rows, number), align=2)


def _emit_store(builder: Llvm, rows: Llvm, number: Llvm, lanes: Llvm) -> Llvm:
    builder.store(lanes, _row_address(builder, rows, number), align=2)
    return lanes


def _row_type(rows: Llvm, *others: Llvm) -> Llvm:
    return _LanesType(rows.dtype)


@intrinsic(_row_type, _emit_load)
def row(rows: Rows, number: int) -> Lanes:
    return np.array(rows.reshape(-1, LANES)[number])


@intrinsic(_row_type, _emit_store)
def set_row(rows: Rows, number: int, lanes: Lanes) -> Lanes:
    rows.reshape(-1, LANES)[number] = lanes
    return lanes


@intrinsic(lambda value: _LanesType(types.float32)(types.float32), lambda b, v: splat(b, v, LANES))
def broadcast(value: float) -> Lanes:
    """`value` as a float in every lane."""
    return np.full(LANES, value, np.float32)


@intrinsic(_LanesType(types.int32), lambda builder, lanes: builder.sext(lanes, _INT32_LANES))
def widen_lanes(lanes: Lanes) -> Lanes:
    """From 16 bits a lane to 32."""
    return lanes.astype(np.int32)


@intrinsic(_LanesType(types.int16), lambda builder, lanes: builder.trunc(lanes, _INT16_LANES))
def narrow_lanes(lanes: Lanes) -> Lanes:
    """From 32 bits a lane to 16."""
    return lanes.astype(np.int16)


def _lane_by_lane(emit: Callable[..., Llvm]) -> Callable[[F], F]:
    """An intrinsic whose operands all reach `emit` as vectors like the first."""

    def signature(lanes: Llvm, *others: Llvm) -> Llvm:
        kinds = (lanes if isinstance(kind, _LanesType) else lanes.element for kind in others)
        return lanes(lanes, *kinds)

    def emit_on_vectors(builder: Llvm, lanes: Llvm, *others: Llvm) -> Llvm:
        vectors = (v if v.type == lanes.type else splat(builder, v, LANES) for v in others)
        return emit(builder, lanes, *vectors)

    return intrinsic(signature, emit_on_vectors, _LanesType)


def _choose(builder: Llvm, left: Llvm, right: Llvm, if_above: Llvm, otherwise: Llvm) -> Llvm:
    compare = builder.fcmp_ordered if left.type.element == _FLOAT else builder.icmp_signed
    return builder.select(compare(">", left, right), if_above, otherwise)


@_lane_by_lane(lambda builder, one, other: _choose(builder, one, other, one, other))
def larger(one: Lanes, other: Lanes | float) -> Lanes:
    return np.maximum(one, other)


@_lane_by_lane(lambda builder, one, other: _choose(builder, one, other, other, one))
def smaller(one: Lanes, other: Lanes | float) -> Lanes:
    return np.minimum(one, other)


@_lane_by_lane(lambda b, left, right, value: _choose(b, left, right, value, value.type(None)))
def where_above(left: Lanes, right: Lanes | float, value: Lanes) -> Lanes:
    """`value` in the lanes where `left > right`, and 0 in the rest."""
    return np.where(left > right, value, 0)


def _emit_sum(builder: Llvm, lanes: Llvm) -> Llvm:
    if (element := lanes.type.element) != _FLOAT:
        return call_llvm(builder, f"vector.reduce.add.v{LANES}{element}", element, lanes)
    name = f"vector.reduce.fadd.v{LANES}f32"
    return call_llvm(builder, name, _FLOAT, _FLOAT(0), lanes, fastmath=_FAST)


@intrinsic(lambda lanes: lanes.element, _emit_sum)
def sum_lanes(lanes: Lanes) -> float:
    """In the lanes' own type, so integers can wrap round."""
    return float(lanes.sum(dtype=lanes.dtype))


def _emit_row_sums(builder: Llvm, square: Llvm) -> Llvm:
    """Each round folds two rows into one, whose blocks of `width` lanes belong to them in turn."""
    rows = [_emit_load(builder, square, _INT32(number)) for number in range(LANES)]
    while width := len(rows) // 2:
        near = [lane + LANES if lane & width else lane for lane in range(LANES)]
        masks = _INT32_LANES(near), _INT32_LANES([lane ^ width for lane in near])
        rows = [
            builder.add(*(builder.shuffle_vector(rows[i], rows[i + width], mask) for mask in masks))
            for i in range(width)
        ]
    return rows[0]


@intrinsic(_row_type, _emit_row_sums)
def sum_rows(square: Rows) -> Lanes:
    """The sum of each of LANES rows of integers, in a third of the time of LANES `sum_lanes`."""
    return np.asarray(square.sum(axis=1, dtype=square.dtype))


def _emit_product(builder: Llvm, vector: Llvm, matrix: Llvm) -> Llvm:
    """In this form LLVM finds the instruction that multiplies and adds pairs, such as pmaddwd."""
    narrow, wide = (ir.VectorType(ir.IntType(bits), 2 * LANES) for bits in (16, 32))
    pairs = builder.bitcast(address(builder, vector, _INT32(0)), _INT32.as_pointer())
    rows = builder.bitcast(address(builder, matrix, _INT32(0)), narrow.as_pointer())
    total = _INT32_LANES(None)
    for number in map(_INT32, range(LANES // 2)):
        # LLVM would see through a plain load to how the vector was made, and lose the form.
        pair = splat(
            builder, builder.load_atomic(builder.gep(pairs, [number]), "monotonic", 4), LANES
        )
        factors = builder.bitcast(pair, narrow), builder.load(builder.gep(rows, [number]), align=2)
        terms = builder.mul(*(builder.sext(factor, wide) for factor in factors))
        masks = (_INT32_LANES(list(range(first, 2 * LANES, 2))) for first in (0, 1))
        sums = builder.add(*(builder.shuffle_vector(terms, terms, mask) for mask in masks))
        total = builder.add(total, sums)
    return total


@intrinsic(_LanesType(types.int32), _emit_product)
def matrix_product(vector: Rows, matrix: Rows) -> Lanes:
    """`vector @ matrix` from 16 bits to 32, for a matrix that is laid out by `in_pairs`."""
    terms = vector.reshape(-1, 1, 2).astype(np.int32) * matrix.reshape(-1, LANES, 2)
    return np.asarray(terms.sum(axis=(0, 2), dtype=np.int32))


def _emit_arithmetic(name: str) -> Callable[..., Llvm]:
    def emit(builder: Llvm, left: Llvm, right: Llvm) -> Llvm:
        if left.type.element == _FLOAT:
            return getattr(builder, f"f{name}")(left, right, flags=_FAST)
        return getattr(builder, name)(left, right)

    return emit


for _name in "add", "sub", "mul":
    _lane_by_lane(_emit_arithmetic(_name))(getattr(operator, _name))
    _lane_by_lane(_emit_arithmetic(_name))(getattr(operator, f"i{_name}"))
_lane_by_lane(ir.IRBuilder.and_)(operator.and_)
_lane_by_lane(ir.IRBuilder.ashr)(operator.rshift)
