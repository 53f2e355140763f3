"""The process that compiles one part: `python -m` this, with the part's name.

It writes a byte to standard output for each function that it has compiled.
"""

import os
import signal
import sys
from importlib import import_module


def main(part: str) -> None:
    # Ctrl-C reaches this process too, which should end at once, unless its parent ignores it.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    from filelock import FileLock
    from numba.core import event

    from harary_engine.kernel.cache import cache_folder
    from harary_engine.kernel.cache_files import is_complete, mark_complete

    class Reporter(event.Listener):  # type: ignore[misc]
        def on_start(self, _: object) -> None:
            pass

        def on_end(self, _: object) -> None:
            os.write(sys.stdout.fileno(), b".")

    event.register("numba:compile", Reporter())
    folder = cache_folder(f"harary_engine.{part}")
    # Engines that start together wait for one compile instead of each doing their own.
    with FileLock(folder / "lock"):
        if not is_complete(folder):
            import_module(f"harary_engine.{part}.warm").warm_up()
            mark_complete(folder)


if __name__ == "__main__":
    main(sys.argv[1])
