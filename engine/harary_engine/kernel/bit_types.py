# mypy: allow-subclassing-any, allow-untyped-decorators
"""How numba holds and works on the sets of bits.py. Nothing here is about the games.

A set of one word is an int64, and a wider one is a vector of words:

    lane     0          1            2
    members  0 to 63    64 to 127    128 to 191
"""

import operator
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.core.typeconv import Conversion
from numba.extending import lower_builtin, lower_cast, models, register_model

from harary_engine.kernel.intrinsics import Llvm, call_llvm, intrinsic, splat

WORD_BITS = 64
WORD = ir.IntType(WORD_BITS)
BYTES_FIELD = "little_endian_bits"


class BitsType(types.IterableType):
    def __init__(self, width: int) -> None:
        self.bitwidth, self.lanes = width, width // WORD_BITS
        super().__init__(f"bits{width}")

    @property
    def iterator_type(self) -> Llvm:
        return _CursorType(self, types.int64)

    def can_convert_from(self, context: Llvm, other: Llvm) -> Llvm:
        return Conversion.safe if other == LONE else None


class _LoneType(types.Type):
    """At most one member, held as its number until the set meets one whose width is known."""


class StretchType(types.IterableType):
    """Some neighbouring sets of an array."""

    def __init__(self, bits: BitsType) -> None:
        self.bits = bits
        super().__init__(f"stretch({bits})")

    @property
    def iterator_type(self) -> Llvm:
        return _CursorType(self, self.bits)


class _CursorType(types.SimpleIteratorType):
    """A loop's place in a set or a stretch."""

    def __init__(self, source: Llvm, item: Llvm) -> None:
        self.source = source
        super().__init__(f"cursor({source})", item)


class _RecordType(types.Record):
    """A record with sets in it, which NumPy could not describe."""

    @property
    def dtype(self) -> np.dtype[Any]:
        return np.dtype((np.void, self.size))


LONE = _LoneType("lone")


@register_model(BitsType)
class _BitsModel(models.PrimitiveModel):
    """In memory the words are in a packed struct, so that they need no alignment or padding."""

    def __init__(self, manager: Llvm, kind: BitsType) -> None:
        self._integer = ir.IntType(kind.bitwidth)
        super().__init__(manager, kind, ir.VectorType(WORD, kind.lanes) if kind.lanes > 1 else WORD)

    def get_data_type(self) -> Llvm:
        return ir.LiteralStructType([self._integer], packed=True)

    def as_data(self, builder: Llvm, value: Llvm) -> Llvm:
        blank = self.get_data_type()(ir.Undefined)
        return builder.insert_value(blank, builder.bitcast(value, self._integer), 0)

    def from_data(self, builder: Llvm, value: Llvm) -> Llvm:
        return builder.bitcast(builder.extract_value(value, 0), self.be_type)


@register_model(StretchType)
def _stretch_model(manager: Llvm, kind: StretchType) -> Llvm:
    members = [("first", types.CPointer(kind.bits)), ("count", types.int64)]
    return models.StructModel(manager, kind, members)


@register_model(_CursorType)
def _cursor_model(manager: Llvm, kind: _CursorType) -> Llvm:
    """Where to find what is left of the source, and for a vector which lanes are not empty."""
    members = [("rest", types.voidptr), ("lanes", types.CPointer(types.int64))]
    return models.StructModel(manager, kind, members)


register_model(_RecordType)(models.RecordModel)
register_model(_LoneType)(lambda manager, kind: models.PrimitiveModel(manager, kind, WORD))


def retyped(kind: Llvm) -> Llvm:
    """A record's type with each field of bytes that stands for a set as that set."""
    if isinstance(kind, types.NestedArray):
        return types.NestedArray(retyped(kind.dtype), kind.shape)
    if not isinstance(kind, types.Record):
        return kind
    if BYTES_FIELD in kind.fields:
        return BitsType(kind.size * 8)
    fields = [
        (name, {"type": retyped(field.type), "offset": field.offset})
        for name, field in kind.fields.items()
    ]
    return _RecordType(fields, kind.size, kind.aligned)


def lane_count(bits: Llvm) -> int:
    return int(bits.type.count) if isinstance(bits.type, ir.VectorType) else 1


def emit_word(builder: Llvm, bits: Llvm, lane: Llvm) -> Llvm:
    return builder.extract_element(bits, lane) if lane_count(bits) > 1 else bits


def emit_lowest(builder: Llvm, bits: Llvm) -> Llvm:
    if lane_count(bits) == 1:
        return _first_bit(builder, bits)
    lane = _first_bit(builder, _filled_lanes(builder, bits))
    return _member(builder, lane, emit_word(builder, bits, lane))


def _first_bit(builder: Llvm, word: Llvm) -> Llvm:
    return builder.cttz(word, cgutils.true_bit)


def _without_first_bit(builder: Llvm, word: Llvm) -> Llvm:
    return builder.and_(word, builder.sub(word, WORD(1)))


def _member(builder: Llvm, lane: Llvm, word: Llvm) -> Llvm:
    return builder.or_(builder.mul(lane, WORD(WORD_BITS)), _first_bit(builder, word))


def _filled_lanes(builder: Llvm, vector: Llvm) -> Llvm:
    filled = builder.icmp_unsigned("!=", vector, vector.type(None))
    return builder.zext(builder.bitcast(filled, ir.IntType(lane_count(vector))), WORD)


def _alone(builder: Llvm, member: Llvm, kind: Llvm) -> Llvm:
    bit = builder.shl(WORD(1), builder.and_(member, WORD(WORD_BITS - 1)))
    if kind == WORD:
        return builder.select(builder.icmp_signed("<", member, WORD(0)), WORD(0), bit)
    lane = splat(builder, builder.ashr(member, WORD(WORD_BITS.bit_length() - 1)), kind.count)
    is_its_lane = builder.icmp_signed("==", lane, kind(list(range(kind.count))))
    return builder.select(is_its_lane, splat(builder, bit, kind.count), kind(None))


def _size(builder: Llvm, bits: Llvm) -> Llvm:
    if lane_count(bits) == 1:
        return builder.ctpop(bits)
    sizes = call_llvm(builder, f"ctpop.v{lane_count(bits)}i64", bits.type, bits)
    return call_llvm(builder, f"vector.reduce.add.v{lane_count(bits)}i64", WORD, sizes)


def _is_filled(builder: Llvm, bits: Llvm) -> Llvm:
    return cgutils.is_not_null(
        builder, _filled_lanes(builder, bits) if lane_count(bits) > 1 else bits
    )


def _contains(builder: Llvm, bits: Llvm, member: Llvm) -> Llvm:
    return _is_filled(builder, builder.and_(bits, _alone(builder, member, bits.type)))


def _operator_type(left: Llvm, right: Llvm) -> Llvm:
    kinds = {left, right} - {LONE}
    return (
        kind(kind, kind) if len(kinds) == 1 and isinstance(kind := kinds.pop(), BitsType) else None
    )


intrinsic(types.int64, _size, BitsType)(len)
intrinsic(types.boolean, _is_filled, BitsType)(bool)
intrinsic(types.boolean, lambda b, bits: b.not_(_is_filled(b, bits)), BitsType)(operator.not_)
intrinsic(types.boolean, _contains, BitsType)(operator.contains)
for _plain, _in_place, _emit in (
    (operator.and_, operator.iand, ir.IRBuilder.and_),
    (operator.or_, operator.ior, ir.IRBuilder.or_),
    (operator.sub, operator.isub, lambda b, left, right: b.and_(left, b.not_(right))),
):
    intrinsic(_operator_type, _emit, BitsType, _LoneType)(_plain)
    intrinsic(_operator_type, _emit, BitsType, _LoneType)(_in_place)


@lower_cast(_LoneType, BitsType)
def _widen(context: Llvm, builder: Llvm, source: Llvm, target: Llvm, member: Llvm) -> Llvm:
    return _alone(builder, member, context.get_value_type(target))


@lower_builtin("getiter", BitsType)
@lower_builtin("getiter", StretchType)
def _start_loop(context: Llvm, builder: Llvm, signature: Llvm, values: Llvm) -> Llvm:
    [source] = values
    rest = builder.bitcast(cgutils.alloca_once_value(builder, source), cgutils.voidptr_t)
    lanes = _filled_lanes(builder, source) if lane_count(source) > 1 else WORD(0)
    return cgutils.make_anonymous_struct(builder, [rest, cgutils.alloca_once_value(builder, lanes)])


@lower_builtin("iternext", _CursorType)
@iternext_impl(RefType.UNTRACKED)
def _advance(context: Llvm, builder: Llvm, signature: Llvm, values: Llvm, result: Llvm) -> None:
    source = signature.args[0].source
    rest, lanes = cgutils.unpack_tuple(builder, values[0], 2)
    if isinstance(source, StretchType):
        rest = builder.bitcast(rest, context.get_value_type(source).as_pointer())
        first, count = cgutils.unpack_tuple(builder, builder.load(rest), 2)
        result.set_valid(builder.icmp_signed(">", count, WORD(0)))
        with builder.if_then(result.is_valid()):
            result.yield_(context.unpack_value(builder, source.bits, first))
            following = [builder.gep(first, [WORD(1)]), builder.sub(count, WORD(1))]
            builder.store(cgutils.make_anonymous_struct(builder, following), rest)
        return
    words = builder.bitcast(rest, WORD.as_pointer())
    filled = builder.load(lanes if source.lanes > 1 else words)
    result.set_valid(cgutils.is_not_null(builder, filled))
    with builder.if_then(result.is_valid()):
        lane = _first_bit(builder, filled) if source.lanes > 1 else WORD(0)
        word = builder.load(builder.gep(words, [lane]))
        result.yield_(_member(builder, lane, word))
        word = _without_first_bit(builder, word)
        builder.store(word, builder.gep(words, [lane]))
        is_spent = cgutils.is_null(builder, word)
        builder.store(builder.select(is_spent, _without_first_bit(builder, filled), filled), lanes)
