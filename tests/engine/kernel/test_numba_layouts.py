"""What `kernel` assumes of numba's internals. Run it before raising the cap."""

import inspect

import numba
from numba import types
from numba.core.caching import IndexDataCacheFile
from numba.core.registry import cpu_target

from harary_engine.kernel import intrinsics
from harary_engine.kernel.cache_files import CheckedFiles
from harary_engine.kernel.jit import routine


def test_an_array_has_its_owner_first_and_its_data_where_the_intrinsics_look():
    model = cpu_target.target_context.data_model_manager[types.int64[::1]]
    assert model.get_field_position("meminfo") == 0
    assert model.get_field_position("data") == intrinsics._DATA


def test_the_cache_overrides_only_methods_that_numba_has():
    own = {name: value for name, value in vars(CheckedFiles).items() if inspect.isfunction(value)}
    assert own
    for name, method in own.items():
        ours, theirs = map(inspect.signature, (method, getattr(IndexDataCacheFile, name)))
        assert len(ours.parameters) == len(theirs.parameters), name


def test_the_cache_can_be_given_a_locator():
    assert isinstance(numba.config.CACHE_LOCATOR_CLASSES, str)


def test_a_routine_has_machine_code_only_in_its_caller():
    @routine
    def square(number):
        return number * number

    caller = numba.njit(lambda number: square(number) + 1)
    assert caller(7) == 50

    def has_machine_code(function):
        [compiled] = function.overloads.values()
        return f"{compiled.fndesc.mangled_name}:" in compiled.library.get_asm_str()

    assert has_machine_code(caller)
    assert not has_machine_code(square)
