"""Sets of small numbers as machine integers of any fixed width, for kernels.

A kernel uses one as Python uses a frozenset: `&`, `|`, `-`, `in`, `len`, `for` and truth
all work. So the search is written once, and compiled for 64 cells or for a larger board.

NumPy has no such integers. A record declares the field with `bits_field`, which makes it bytes,
and a kernel sees the bytes as sets once it has passed the array through `with_bits`.
"""

import operator
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias, TypeVar

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.core.typeconv import Conversion
from numba.extending import lower_builtin, lower_cast, models, register_model, type_callable
from numpy.typing import NDArray

from harary_engine.kernel.machine import Llvm

T = TypeVar("T")
Bits: TypeAlias = frozenset[int]

WORD_BITS = 64
NO_CELL = -1
_BYTES = "little_endian_bits"
_WORD = ir.IntType(WORD_BITS)


def bits_field(width: int) -> np.dtype[Any]:
    return np.dtype([(_BYTES, f"S{width // 8}")])


def write_masks(fields: NDArray[Any], masks: Sequence[int]) -> None:
    """Put Python's own bit masks at the start of an array of `bits_field`."""
    fields[_BYTES][: len(masks)] = [mask.to_bytes(fields.itemsize, "little") for mask in masks]


def read_mask(field: np.void) -> int:
    return int.from_bytes(field[_BYTES], "little")


def with_bits(records: T) -> T:
    """The same array of records, with each `bits_field` in it as a set."""
    raise NotImplementedError("only kernels call this")


def only(member: int) -> Bits:
    """The set of one member, or the empty set for a negative number."""
    raise NotImplementedError("only kernels call this")


def nothing() -> Bits:
    raise NotImplementedError("only kernels call this")


def stretch(sets: NDArray[Any], begin: int, end: int) -> Iterable[Bits]:
    """`sets[begin:end]` to loop over. Unlike a slice, a routine may return it."""
    raise NotImplementedError("only kernels call this")


def empty_like(bits: Bits) -> Bits:
    """`nothing()` with the width of `bits`, to start a variable with."""
    raise NotImplementedError("only kernels call this")


def lowest(bits: Bits) -> int:
    """The least member of a set that is not empty."""
    raise NotImplementedError("only kernels call this")


def word_count(bits: Bits) -> int:
    raise NotImplementedError("only kernels call this")


def word_at(bits: Bits, index: int) -> int:
    """Members 64 * index and up, as the bits of a word."""
    raise NotImplementedError("only kernels call this")


class _BitsType(types.IterableType):  # type: ignore[misc]
    def __init__(self, width: int) -> None:
        self.bitwidth = width
        super().__init__(f"bits{width}")

    @property
    def iterator_type(self) -> Llvm:
        return _CursorType(self, types.int64)

    def can_convert_from(self, context: Llvm, other: Llvm) -> Llvm:
        return Conversion.safe if other == _LONE else None


class _LoneType(types.Type):  # type: ignore[misc]
    """At most one member, held as its number until the set meets one whose width is known."""


class _StretchType(types.IterableType):  # type: ignore[misc]
    def __init__(self, bits: _BitsType) -> None:
        self.bits = bits
        super().__init__(f"stretch({bits})")

    @property
    def iterator_type(self) -> Llvm:
        return _CursorType(self, self.bits)


class _CursorType(types.SimpleIteratorType):  # type: ignore[misc]
    """A loop's place in a set or a stretch: a pointer to what is left of it."""

    def __init__(self, source: Llvm, item: Llvm) -> None:
        self.source = source
        super().__init__(f"cursor({source})", item)


class _RecordType(types.Record):  # type: ignore[misc]
    @property
    def dtype(self) -> np.dtype[Any]:
        return np.dtype((np.void, self.size))


@register_model(_BitsType)
class _BitsModel(models.PrimitiveModel):  # type: ignore[misc]
    """An integer, which in memory is wrapped in a packed struct so that it needs no alignment."""

    def __init__(self, manager: Llvm, kind: _BitsType) -> None:
        super().__init__(manager, kind, ir.IntType(kind.bitwidth))

    def get_data_type(self) -> Llvm:
        return ir.LiteralStructType([self.be_type], packed=True)

    def as_data(self, builder: Llvm, value: Llvm) -> Llvm:
        return builder.insert_value(self.get_data_type()(ir.Undefined), value, 0)

    def from_data(self, builder: Llvm, value: Llvm) -> Llvm:
        return builder.extract_value(value, 0)


_LONE = _LoneType("lone")
register_model(_RecordType)(models.RecordModel)
register_model(_LoneType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _WORD))


@register_model(_StretchType)  # type: ignore[untyped-decorator]
def _stretch_model(manager: Llvm, kind: _StretchType) -> Llvm:
    members = [("first", types.CPointer(kind.bits)), ("count", types.int64)]
    return models.StructModel(manager, kind, members)


@register_model(_CursorType)  # type: ignore[untyped-decorator]
def _cursor_model(manager: Llvm, kind: _CursorType) -> Llvm:
    return models.PrimitiveModel(manager, kind, manager[kind.source].get_value_type().as_pointer())


def _retyped(kind: Llvm) -> Llvm:
    if isinstance(kind, types.Record) and _BYTES in kind.fields:
        return _BitsType(kind.size * 8)
    if isinstance(kind, types.NestedArray):
        return types.NestedArray(_retyped(kind.dtype), kind.shape)
    if isinstance(kind, types.Record):
        fields = [
            (name, {"type": _retyped(field.type), "offset": field.offset})
            for name, field in kind.fields.items()
        ]
        return _RecordType(fields, kind.size, kind.aligned)
    return kind


@lower_cast(_LoneType, _BitsType)  # type: ignore[untyped-decorator]
def _widen(context: Llvm, builder: Llvm, source: Llvm, target: Llvm, member: Llvm) -> Llvm:
    kind = ir.IntType(target.bitwidth)
    bit = builder.shl(kind(1), builder.zext(member, kind))
    return builder.select(builder.icmp_signed("<", member, _WORD(0)), kind(0), bit)


def _define(function: Any, typer: Callable[..., Llvm], *kinds: Llvm) -> Callable[[T], T]:  # noqa: ANN401
    """Give `function` a meaning in kernels: `typer` names the result, and the rest emits it."""
    type_callable(function)(lambda context: typer)
    register: Callable[[T], T] = lower_builtin(function, *kinds)
    return register


def _define_query(function: Any, result: Llvm, emit: Callable[[Llvm, Llvm], Llvm]) -> None:  # noqa: ANN401
    _define(function, lambda bits: result if isinstance(bits, _BitsType) else None, _BitsType)(
        lambda context, builder, signature, values: emit(builder, values[0])
    )


def _define_operator(function: Any, emit: Callable[[Llvm, Llvm, Llvm], Llvm]) -> None:  # noqa: ANN401
    def typer(left: Llvm, right: Llvm) -> Llvm:
        kinds = {left, right} - {_LONE}
        if len(kinds) == 1 and isinstance(kind := kinds.pop(), _BitsType):
            return kind(kind, kind)
        return None

    _define(function, typer, _BitsType, _BitsType)(
        lambda context, builder, signature, values: emit(builder, *values)
    )


def _lowest(builder: Llvm, bits: Llvm) -> Llvm:
    return builder.trunc(builder.cttz(bits, cgutils.true_bit), _WORD)


_define_query(len, types.int64, lambda builder, bits: builder.trunc(builder.ctpop(bits), _WORD))
_define_query(lowest, types.int64, _lowest)
_define_query(bool, types.boolean, cgutils.is_not_null)
_define_query(operator.not_, types.boolean, cgutils.is_null)
_define_query(word_count, types.int64, lambda builder, bits: _WORD(bits.type.width // WORD_BITS))
for _operator in operator.and_, operator.iand:
    _define_operator(_operator, lambda builder, left, right: builder.and_(left, right))
for _operator in operator.or_, operator.ior:
    _define_operator(_operator, lambda builder, left, right: builder.or_(left, right))
for _operator in operator.sub, operator.isub:
    _define_operator(
        _operator, lambda builder, left, right: builder.and_(left, builder.not_(right))
    )


@_define(only, lambda member: _LONE(types.int64), types.int64)
def _emit_only(context: Llvm, builder: Llvm, signature: Llvm, values: Llvm) -> Llvm:
    return values[0]


@_define(nothing, lambda: _LONE)
def _emit_nothing(context: Llvm, builder: Llvm, signature: Llvm, values: Llvm) -> Llvm:
    return _WORD(NO_CELL)


@_define(with_bits, lambda records: records.copy(dtype=_retyped(records.dtype)), types.Array)
def _emit_with_bits(context: Llvm, builder: Llvm, signature: Llvm, values: Llvm) -> Llvm:
    if context.enable_nrt:
        context.nrt.incref(builder, signature.args[0], values[0])
    return values[0]


def _membership_type(bits: Llvm, member: Llvm) -> Llvm:
    return types.boolean(bits, types.int64) if isinstance(bits, _BitsType) else None


@_define(operator.contains, _membership_type, _BitsType, types.int64)
def _emit_contains(context: Llvm, builder: Llvm, signature: Llvm, values: Llvm) -> Llvm:
    bits, member = values
    return builder.trunc(builder.lshr(bits, builder.zext(member, bits.type)), cgutils.bool_t)


@_define(word_at, lambda bits, index: types.int64(bits, types.int64), _BitsType, types.int64)
def _emit_word_at(context: Llvm, builder: Llvm, signature: Llvm, values: Llvm) -> Llvm:
    bits, index = values
    places = builder.zext(builder.mul(index, _WORD(WORD_BITS)), bits.type)
    return builder.trunc(builder.lshr(bits, places), _WORD)


def _stretch_type(sets: Llvm, begin: Llvm, end: Llvm) -> Llvm:
    return _StretchType(sets.dtype)(sets, types.int64, types.int64)


@_define(stretch, _stretch_type, types.Array, types.int64, types.int64)
def _emit_stretch(context: Llvm, builder: Llvm, signature: Llvm, values: Llvm) -> Llvm:
    sets, begin, end = values
    first = builder.gep(context.make_array(signature.args[0])(context, builder, sets).data, [begin])
    return cgutils.make_anonymous_struct(builder, [first, builder.sub(end, begin)])


@lower_builtin("getiter", _BitsType)  # type: ignore[untyped-decorator]
@lower_builtin("getiter", _StretchType)  # type: ignore[untyped-decorator]
def _emit_cursor(context: Llvm, builder: Llvm, signature: Llvm, values: Llvm) -> Llvm:
    return cgutils.alloca_once_value(builder, values[0])


@lower_builtin("iternext", _CursorType)  # type: ignore[untyped-decorator]
@iternext_impl(RefType.UNTRACKED)  # type: ignore[untyped-decorator]
def _emit_next(context: Llvm, builder: Llvm, signature: Llvm, values: Llvm, result: Llvm) -> None:
    source, rest = signature.args[0].source, builder.load(values[0])
    if isinstance(source, _BitsType):
        result.set_valid(cgutils.is_not_null(builder, rest))
        result.yield_(_lowest(builder, rest))
        rest = builder.and_(rest, builder.sub(rest, rest.type(1)))
    else:
        # This reads one item past the end, which the array must have.
        first, count = cgutils.unpack_tuple(builder, rest, 2)
        result.set_valid(builder.icmp_signed(">", count, _WORD(0)))
        result.yield_(context.unpack_value(builder, source.bits, first))
        following = [builder.gep(first, [_WORD(1)]), builder.sub(count, _WORD(1))]
        rest = cgutils.make_anonymous_struct(builder, following)
    builder.store(rest, values[0])


@_define(empty_like, lambda bits: bits if isinstance(bits, _BitsType) else None, _BitsType)
def _emit_empty_like(context: Llvm, builder: Llvm, signature: Llvm, values: Llvm) -> Llvm:
    return values[0].type(0)
