"""Compiling ahead of time, so that no search or clock pays for it.

Each part is a package with a module `warm`, whose `warm_up()` calls every kernel once. A cold
part compiles in a process of its own: parts then compile side by side, and the compiler's memory
is not left in the engine.
"""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from typing import Literal

Part = Literal["search", "solvers.board", "solvers.plane.cards", "solvers.hanoi", "solvers.river"]
PARTS: tuple[Part, ...] = ("search", "solvers.board", "solvers.hanoi", "solvers.river")
"""Those that an engine needs."""
_COMPILED_MARKER = "compiled"
# Ctrl-C reaches the compiler's process too, which should end at once and print no traceback.
_QUIET_CTRL_C = "import signal; signal.signal(signal.SIGINT, signal.SIG_DFL)"
_loaded: set[Part] = set()


def prepare(*parts: Part) -> None:
    """Make the kernels of `parts` ready to run, compiling them first if they never were."""
    wanted = [part for part in parts if part not in _loaded]
    if cold := [part for part in wanted if not _is_compiled(part)]:
        print(
            "Compiling the engine for this machine. This happens once, and takes under a minute.",
            file=sys.stderr,
            flush=True,
        )
        with ThreadPoolExecutor(len(cold)) as pool:
            list(pool.map(_compile, cold))
    for part in wanted:
        import_module(f"harary_engine.{part}.warm").warm_up()
        _loaded.add(part)


def _is_compiled(part: Part) -> bool:
    import numba

    from harary_engine.kernel.cache import cache_folder

    marker = cache_folder(f"harary_engine.{part}") / _COMPILED_MARKER
    return bool(numba.config.DISABLE_JIT) or marker.exists()


def _compile(part: Part) -> None:
    from filelock import FileLock

    from harary_engine.kernel.cache import cache_folder

    folder = cache_folder(f"harary_engine.{part}")
    # Engines that start together wait for one compile instead of each doing their own.
    with FileLock(folder / "lock"):
        if not _is_compiled(part):
            script = f"{_QUIET_CTRL_C}; from harary_engine.{part}.warm import warm_up; warm_up()"
            # -P keeps a user's own files from shadowing the modules that numba imports.
            subprocess.run(
                [sys.executable, "-P", "-c", script], stdin=subprocess.DEVNULL, check=True
            )
            (folder / _COMPILED_MARKER).touch()
