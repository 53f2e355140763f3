"""The three ways to compile a function. Each keeps the function's type for mypy."""

from typing import Any, TypeAlias, cast

import numba

from harary_engine.kernel.cache import keep_on_disk
from harary_engine.kernel.intrinsics import F
from harary_engine.kernel.link_only import LinkOnlyCompiler

Record: TypeAlias = Any
"""One NumPy structured record, whose fields mypy cannot see."""

_COMMON = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
_CALLEE = {"no_cpython_wrapper": True, "_nrt": False, "pipeline_class": LinkOnlyCompiler, **_COMMON}


def kernel(function: F) -> F:
    """An entry point: called from Python, without the GIL, and cached on disk."""
    compiled = numba.njit(function, **_COMMON)
    if not numba.config.DISABLE_JIT:
        keep_on_disk(compiled)
    return cast(F, compiled)


def routine(function: F) -> F:
    """A function that only compiled code calls.

    It counts no references, so passing arrays is free and it cannot allocate any. It may call
    itself, but only with exactly the argument types that it was called with, never a literal,
    and never through another function: otherwise the cached code crashes (numba issue 6061).
    """
    return cast(F, numba.njit(function, **_CALLEE))


def inline(function: F) -> F:
    """A small `routine` that is merged into its callers."""
    return cast(F, numba.njit(function, forceinline=True, **_CALLEE))
