"""A numba pipeline that makes no machine code, for functions that only compiled code calls.

Each kernel links in the optimised LLVM IR of its callees, and makes its own machine code from that.
numba would also make code for every callee and all that it calls, which nothing ever runs.
"""

from types import FunctionType

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler, CompileResult


class _LinkOnlyLibrary(JITCodeLibrary):  # type: ignore[misc]
    def _finalize_final_module(self) -> None:
        # numba keeps this copy for the callers, so it must be made while the functions are whole.
        self._finalized = True
        self._get_module_for_linking()
        for function in self.get_defined_functions():
            function.linkage = "available_externally"
        super()._finalize_final_module()


class LinkOnlyCompiler(Compiler):  # type: ignore[misc]
    def compile_extra(self, function: FunctionType) -> CompileResult:
        codegen = self.state.targetctx.codegen()
        self.state.library = _LinkOnlyLibrary(codegen, function.__qualname__)
        return super().compile_extra(function)
