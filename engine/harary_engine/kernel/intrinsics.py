"""The one way to give a function a meaning in compiled code as LLVM instructions."""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable

F = TypeVar("F", bound=Callable[..., Any])
Llvm: TypeAlias = Any
"""A type, value or builder of numba or llvmlite, which mypy cannot see into."""

_DATA = 4  # the place of the data pointer in numba's struct for an array


def intrinsic(result: Llvm, emit: Callable[..., Llvm], *owners: type) -> Callable[[F], F]:
    """Compile calls of a function as `emit(builder, *arguments)`. Integers arrive as int64.

    `result` is the result's type, or a function from the arguments' types to that type, or to a
    whole signature that they are converted to. With `owners`, the first argument must be of one
    of those types, so that Python's own functions and operators keep their other meanings.
    """

    def typer(
        first: Llvm = None, second: Llvm = None, third: Llvm = None, last: Llvm = None
    ) -> Llvm:
        if owners and not isinstance(first, owners):
            return None
        given = [kind for kind in (first, second, third, last) if kind is not None]
        kinds = [types.int64 if isinstance(kind, types.Integer) else kind for kind in given]
        found = result if isinstance(result, types.Type) else result(*kinds)
        return found(*kinds) if isinstance(found, types.Type) else found

    def lower(context: Llvm, builder: Llvm, signature: Llvm, values: Llvm) -> Llvm:
        return emit(builder, *values)

    def register(function: F) -> F:
        type_callable(function)(lambda context: typer)
        for owner in owners:
            lower_builtin(function, owner, types.VarArg(types.Any))(lower)
        if not owners:
            lower_builtin(function, types.VarArg(types.Any))(lower)
        return function

    return register


def address(builder: Llvm, array: Llvm, index: Llvm) -> Llvm:
    """Of an element of a contiguous array, unchecked."""
    return builder.gep(builder.extract_value(array, _DATA), [index])


def call_llvm(builder: Llvm, name: str, result: Llvm, *arguments: Llvm, **options: Llvm) -> Llvm:
    """Call one of LLVM's own intrinsics that llvmlite has no method for."""
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    function = cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}")
    return builder.call(function, arguments, **options)


def splat(builder: Llvm, value: Llvm, count: int) -> Llvm:
    """A vector with `value` in each of `count` lanes."""
    first = builder.insert_element(
        ir.VectorType(value.type, count)(None), value, cgutils.int32_t(0)
    )
    return builder.shuffle_vector(first, first, ir.VectorType(cgutils.int32_t, count)(None))
