"""numba's traps: stale caches, recursion that crashes from the cache, and unchecked bounds."""

import json
import os
import subprocess
import sys

import harary_engine.kernel.cache as cache
from harary_engine.kernel.compiler import PARTS, prepare


def run_python(*arguments, **variables):
    command = [sys.executable, "-P", *arguments]
    return subprocess.run(command, env=os.environ | variables, capture_output=True, text=True)


def test_a_second_process_runs_from_the_warm_cache():
    prepare(*PARTS)
    finished = run_python("-c", "import harary_engine as h; h.Engine()", NUMBA_DEBUG_CACHE="1")
    assert (finished.returncode, finished.stderr) == (0, "")
    assert "data loaded" in finished.stdout
    assert "data saved" not in finished.stdout


def test_no_cached_kernel_calls_an_unresolved_function():
    prepare(*PARTS)
    for part in PARTS:
        files = list(cache.cache_folder(f"harary_engine.{part}").rglob("*.nbc"))
        assert files
        assert [file.name for file in files if b"numba.unresolved" in file.read_bytes()] == []


def test_the_search_is_the_same_with_the_jit_off_where_every_index_is_checked():
    prepare("search")
    search = ("-W", "error", "-m", "harary_engine.play.bench", "mnk:board=19x19,k=6,p=2", "3")
    compiled, interpreted = (run_python(*search, NUMBA_DISABLE_JIT=off) for off in "01")
    assert interpreted.stderr == ""
    assert json.loads(compiled.stdout)[:2] == json.loads(interpreted.stdout)[:2]


def test_a_cache_folder_that_cannot_be_made_is_reported(tmp_path):
    (tmp_path / "file").touch()
    unusable = str(tmp_path / "file" / "cache")
    finished = run_python("-c", "import harary_engine.search.alphabeta", HARARY_CACHE=unusable)
    assert finished.returncode == 0
    assert "set HARARY_CACHE" in finished.stderr
