"""Time the first start of an engine, with an empty cache, and the second."""

import os
import subprocess
import sys
import tempfile
import time

import psutil

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as cache:
        for start in ("first", "second"):
            before, started = psutil.Process().cpu_times(), time.perf_counter()
            subprocess.run(
                [sys.executable, "-c", "import harary_engine; harary_engine.Engine()"],
                env=os.environ | {"HARARY_CACHE": cache},
                check=True,
            )
            cpu = psutil.Process().cpu_times().children_user - before.children_user
            print(f"{start} start: {time.perf_counter() - started:.1f} s ({cpu:.1f} s of CPU)")
