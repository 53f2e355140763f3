# mypy: allow-subclassing-any, allow-untyped-decorators
"""Vectors of WIDTH floats that stay in the processor's vector registers.

`+` and `*` work lane by lane. The functions without a body exist only in compiled code.
"""

import operator
from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias, TypeVar

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable
from numpy.typing import NDArray

from harary_engine.kernel.jit import inline, routine
from harary_engine.kernel.machine import Llvm

F = TypeVar("F", bound=Callable[..., Any])
Vector: TypeAlias = NDArray[np.float32]
Rows: TypeAlias = NDArray[np.float32]

WIDTH = 32
# A product works on this many rows at once, so arrays of rows are padded to a multiple of it.
ROWS_AT_ONCE = 4
_LANES = ir.VectorType(ir.FloatType(), WIDTH)
_FAST = ("fast",)


class _VectorType(types.Type):
    pass


_VECTOR = _VectorType("float_vector")
register_model(_VectorType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _LANES))


def _compiled(result: Llvm, emit: Callable[..., Llvm]) -> Callable[[F], F]:
    """`emit(builder, *arguments)`, where an array and the number after it arrive as that row's
    address, and a float as a float32."""

    def lower(context: Llvm, builder: Llvm, signature: Llvm, values: Llvm) -> Llvm:
        first, arguments = signature.args[0], list(values)
        if isinstance(first, types.Array):
            rows = context.make_array(first)(context, builder, values[0]).data
            number = context.cast(builder, values[1], signature.args[1], types.int64)
            arguments[:2] = [builder.gep(builder.bitcast(rows, _LANES.as_pointer()), [number])]
        elif first != _VECTOR:
            arguments[0] = context.cast(builder, values[0], first, types.float32)
        return emit(builder, *arguments)

    def register(function: F) -> F:
        type_callable(function)(lambda context: lambda first, second=None, third=None: result)
        lower_builtin(function, types.VarArg(types.Any))(lower)
        return function

    return register


@_compiled(_VECTOR, lambda builder, address: builder.load(address, align=4))
def row(rows: Rows, number: int) -> Vector:
    raise NotImplementedError


def _emit_store(builder: Llvm, address: Llvm, vector: Llvm) -> Llvm:
    builder.store(vector, address, align=4)
    return vector


@_compiled(_VECTOR, _emit_store)
def set_row(rows: Rows, number: int, vector: Vector) -> Vector:
    raise NotImplementedError


def _emit_spread(builder: Llvm, value: Llvm) -> Llvm:
    vector = builder.insert_element(_LANES(None), value, cgutils.int32_t(0))
    return builder.shuffle_vector(vector, vector, ir.VectorType(cgutils.int32_t, WIDTH)(None))


@_compiled(_VECTOR, _emit_spread)
def spread(value: float) -> Vector:
    """`value` in every lane."""
    raise NotImplementedError


def _emit_choice(builder: Llvm, left: Llvm, right: Llvm, if_above: Llvm, otherwise: Llvm) -> Llvm:
    return builder.select(builder.fcmp_ordered(">", left, right), if_above, otherwise)


@_compiled(_VECTOR, lambda builder, one, other: _emit_choice(builder, one, other, one, other))
def larger(one: Vector, other: Vector) -> Vector:
    raise NotImplementedError


@_compiled(_VECTOR, partial(_emit_choice, otherwise=_LANES(None)))
def where_above(left: Vector, right: Vector, value: Vector) -> Vector:
    """`value` in the lanes where `left > right`, and 0 in the rest."""
    raise NotImplementedError


def _emit_total(builder: Llvm, vector: Llvm) -> Llvm:
    kind = ir.FunctionType(ir.FloatType(), [ir.FloatType(), _LANES])
    add = cgutils.get_or_insert_function(
        builder.module, kind, f"llvm.vector.reduce.fadd.v{WIDTH}f32"
    )
    return builder.call(add, [ir.FloatType()(0), vector], fastmath=_FAST)


@_compiled(types.float32, _emit_total)
def total(vector: Vector) -> float:
    raise NotImplementedError


def _define_operator(function: object, instruction: Callable[..., Llvm]) -> None:
    type_callable(function)(
        lambda context: lambda left, right: _VECTOR if left == right == _VECTOR else None
    )
    lower_builtin(function, _VectorType, _VectorType)(
        lambda context, builder, signature, values: instruction(builder, *values, flags=_FAST)
    )


_define_operator(operator.add, ir.IRBuilder.fadd)
_define_operator(operator.iadd, ir.IRBuilder.fadd)
_define_operator(operator.mul, ir.IRBuilder.fmul)


@inline
def add_to_row(rows: Rows, number: int, vector: Vector) -> None:
    set_row(rows, number, row(rows, number) + vector)


@inline
def rectified(vector: Vector) -> Vector:
    return larger(vector, spread(0.0))


@inline
def through_rectifier(output: Vector, slope: Vector) -> Vector:
    """The slope before a rectifier, from its output and the slope after it."""
    return where_above(output, spread(0.0), slope)


@routine
def add_product(sums: Rows, rows: Rows, matrix: Rows, count: int) -> None:
    """`sums[:count] += rows[:count] @ matrix`, and likewise for the rows that pad `count`."""
    for i in range(0, count, ROWS_AT_ONCE):
        a, b, c, d = row(sums, i), row(sums, i + 1), row(sums, i + 2), row(sums, i + 3)
        for k in range(WIDTH):
            factors = row(matrix, k)
            a += spread(rows[i, k]) * factors
            b += spread(rows[i + 1, k]) * factors
            c += spread(rows[i + 2, k]) * factors
            d += spread(rows[i + 3, k]) * factors
        _set_four_rows(sums, i, a, b, c, d)


@routine
def add_transposed_product(sums: Rows, left: Rows, right: Rows, count: int) -> None:
    """`sums += left[:count].T @ right[:count]`."""
    for k in range(0, WIDTH, ROWS_AT_ONCE):
        a, b, c, d = row(sums, k), row(sums, k + 1), row(sums, k + 2), row(sums, k + 3)
        for i in range(count):
            factors = row(right, i)
            a += spread(left[i, k]) * factors
            b += spread(left[i, k + 1]) * factors
            c += spread(left[i, k + 2]) * factors
            d += spread(left[i, k + 3]) * factors
        _set_four_rows(sums, k, a, b, c, d)


@inline
def _set_four_rows(rows: Rows, first: int, a: Vector, b: Vector, c: Vector, d: Vector) -> None:
    set_row(rows, first, a)
    set_row(rows, first + 1, b)
    set_row(rows, first + 2, c)
    set_row(rows, first + 3, d)
