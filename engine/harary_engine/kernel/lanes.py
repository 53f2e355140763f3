"""Vectors of LANES integers that stay in the processor's vector registers.

LLVM does not vectorise short fixed loops over the fields of one record, so these say it outright.
With the JIT off, a vector is a NumPy array. The operators `+ - * & >>` take a
vector and either a vector or an integer.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable
from numpy.typing import NDArray

from harary_engine.kernel.machine import Llvm

LANES = 32
Lanes: TypeAlias = NDArray[Any]


def load_lanes(row: NDArray[Any]) -> Lanes:
    return row.copy()


def store_lanes(row: NDArray[Any], lanes: Lanes) -> None:
    row[:] = lanes


def clamp_lanes(lanes: Lanes, top: int) -> Lanes:
    """Each lane held between 0 and `top`."""
    return np.clip(lanes, 0, top)


def widen_lanes(lanes: Lanes) -> Lanes:
    """From 16 bits a lane to 32."""
    return lanes.astype(np.int32)


def sum_lanes(lanes: Lanes) -> int:
    return int(lanes.sum(dtype=lanes.dtype))


def sum_rows(square: NDArray[Any]) -> Lanes:
    """The sum of each of LANES rows, in a third of the time that LANES `sum_lanes` take."""
    return square.sum(axis=1, dtype=square.dtype)  # type: ignore[no-any-return]


class _LanesType(types.Type):  # type: ignore[misc]
    def __init__(self, bits: int) -> None:
        self.bits = bits
        super().__init__(f"lanes{bits}")


def _vector(bits: int) -> Llvm:
    return ir.VectorType(ir.IntType(bits), LANES)


register_model(_LanesType)(
    lambda manager, kind: models.PrimitiveModel(manager, kind, _vector(kind.bits))
)


def _compile(function: Llvm, typer: Callable[..., Llvm], emit: Callable[..., Llvm]) -> None:
    """`emit(builder, *arguments)` gets an array as a pointer to a vector."""

    def lower(context: Llvm, builder: Llvm, signature: Llvm, values: Llvm) -> Llvm:
        arguments = list(values)
        if isinstance(row := signature.args[0], types.Array):
            data = context.make_array(row)(context, builder, values[0]).data
            arguments[0] = builder.bitcast(data, _vector(row.dtype.bitwidth).as_pointer())
        result = emit(builder, *arguments)
        return context.get_dummy_value() if signature.return_type == types.none else result

    type_callable(function)(lambda context: typer)
    for first in (_LanesType, types.Array) if function in _ON_ROWS else (_LanesType,):
        lower_builtin(function, first, types.VarArg(types.Any))(lower)


def _like(builder: Llvm, lanes: Llvm, value: Llvm) -> Llvm:
    """`value` as a vector: itself, or an int64 in every lane."""
    if isinstance(value.type, ir.VectorType):
        return value
    narrow = builder.trunc(value, lanes.type.element)
    first = builder.insert_element(lanes.type(None), narrow, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, _vector(32)(None))


def _emit_clamp(builder: Llvm, lanes: Llvm, top: Llvm) -> Llvm:
    zeros, tops = lanes.type(None), _like(builder, lanes, top)
    lanes = builder.select(builder.icmp_signed(">", lanes, zeros), lanes, zeros)
    return builder.select(builder.icmp_signed("<", lanes, tops), lanes, tops)


def _emit_sum(builder: Llvm, lanes: Llvm) -> Llvm:
    name = f"llvm.vector.reduce.add.v{LANES}i{lanes.type.element.width}"
    kind = ir.FunctionType(lanes.type.element, [lanes.type])
    total = builder.call(cgutils.get_or_insert_function(builder.module, kind, name), [lanes])
    return builder.sext(total, ir.IntType(64))


def _emit_row_sums(builder: Llvm, first_row: Llvm) -> Llvm:
    """Each round folds two rows into one, whose blocks of `width` lanes belong to them in turn."""
    index = ir.IntType(32)
    rows = [builder.load(builder.gep(first_row, [index(i)]), align=2) for i in range(LANES)]
    while width := len(rows) // 2:
        near = [lane + LANES if lane & width else lane for lane in range(LANES)]
        masks = _vector(32)(near), _vector(32)([lane ^ width for lane in near])
        rows = [
            builder.add(*(builder.shuffle_vector(rows[i], rows[i + width], mask) for mask in masks))
            for i in range(width)
        ]
    return rows[0]


def _lanes_of(rows: Llvm) -> Llvm:
    return _LanesType(rows.dtype.bitwidth)


def _same_lanes(lanes: Llvm, other: Llvm) -> Llvm:
    return lanes if isinstance(lanes, _LanesType) else None


def _emit_operator(instruction: str) -> Callable[..., Llvm]:
    return lambda builder, left, right: getattr(builder, instruction)(
        left, _like(builder, left, right)
    )


_ON_ROWS = (load_lanes, store_lanes, sum_rows)
_compile(
    load_lanes,
    _lanes_of,
    lambda builder, row: builder.load(row, align=2),
)
_compile(
    store_lanes,
    lambda row, lanes: types.none,
    lambda builder, row, lanes: builder.store(lanes, row, align=2),
)
_compile(sum_rows, _lanes_of, _emit_row_sums)
_compile(clamp_lanes, _same_lanes, _emit_clamp)
_compile(widen_lanes, lambda lanes: _LanesType(32), lambda builder, v: builder.sext(v, _vector(32)))
_compile(sum_lanes, lambda lanes: types.int64, _emit_sum)
for _operator, _instruction in (
    (operator.add, "add"),
    (operator.sub, "sub"),
    (operator.mul, "mul"),
    (operator.and_, "and_"),
    (operator.rshift, "ashr"),
):
    _compile(_operator, _same_lanes, _emit_operator(_instruction))
