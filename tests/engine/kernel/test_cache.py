"""The cache and the compiler, on two tiny parts in a copy of the engine."""

import os
import re
import shutil
import subprocess
import sys
import threading
import time
from importlib import import_module

import pytest
from filelock import FileLock

import harary_engine
from harary_engine import HararyError
from harary_engine.kernel import cache, compiler
from harary_engine.kernel.cache_files import is_complete, mark_complete
from harary_engine.kernel.compiler_progress import ProgressBar
from harary_engine.kernel.jit import kernel

TINY = """
from harary_engine.kernel.jit import kernel

@kernel
def twice(number):
    return 2 * number

def warm_up():
    assert twice(2) == 4
"""
DAY = 24 * 3600


def forget():
    """What a process knows about the cache."""
    cache.cache_folder.cache_clear()
    cache._cache_root.cache_clear()


@pytest.fixture(scope="module")
def engine_copy(tmp_path_factory):
    copy = shutil.copytree(cache.ENGINE_FOLDER, tmp_path_factory.mktemp("copy") / "harary_engine")
    broken = "def warm_up():\n    raise OSError('no room')"
    for name, source in {"one": TINY, "two": TINY, "broken": broken}.items():
        (copy / name).mkdir()
        (copy / name / "warm.py").write_text(source)
    return copy


@pytest.fixture
def root(engine_copy, tmp_path, monkeypatch):
    """An empty cache, which this process and its children use with the copy."""
    titles = {name: compiler.Description(f"part {name}", 2) for name in ("one", "two", "broken")}
    monkeypatch.setattr(compiler, "DESCRIPTIONS", titles)
    monkeypatch.setattr(compiler, "FIRST_COMPILE", ("one", "two"))
    monkeypatch.setattr(compiler, "_loaded", set())
    monkeypatch.setattr(cache, "ENGINE_FOLDER", engine_copy)
    monkeypatch.setattr(harary_engine, "__path__", [*harary_engine.__path__, str(engine_copy)])
    monkeypatch.setenv("PYTHONPATH", str(engine_copy.parent))
    monkeypatch.setenv("HARARY_CACHE", str(tmp_path / "cache"))
    forget()
    yield tmp_path / "cache"
    forget()


def new_kernel():
    """The kernel of part one, as a new process finds it."""
    return kernel(import_module("harary_engine.one.warm").twice.py_func)


@pytest.fixture
def folder(root):
    """The cache of part one, compiled."""
    new_kernel()(2)
    mark_complete(folder := cache.cache_folder("harary_engine.one"))
    return folder


def run_python(script, *prefix, **variables):
    command = [*prefix, sys.executable, "-P", "-c", script]
    return subprocess.run(command, env=os.environ | variables, capture_output=True, text=True)


def test_one_compile_covers_every_part_and_after_damage_a_server_waits_only_for_its_own(
    root, capsys
):
    compiler.prepare("one")
    notice, *_, last = capsys.readouterr().err.splitlines()
    assert "This happens once" in notice
    assert last.startswith("Compiled 100%")
    compiler.prepare("two")
    assert capsys.readouterr().err == ""

    one, two = (cache.cache_folder(f"harary_engine.{part}") for part in ("one", "two"))
    DAMAGE["short"](next(one.glob("*.nbc")))
    DAMAGE["empty"](next(two.glob("*.nbi")))
    compiler._loaded.clear()
    threads = set(threading.enumerate())
    with FileLock(two / "lock"):
        compiler.prepare("one", wait_for_others=False)
        assert (is_complete(one), is_complete(two)) == (True, False)
    assert capsys.readouterr().err.startswith("Compiling")
    for thread in set(threading.enumerate()) - threads:
        thread.join()
    assert is_complete(two)


def test_a_compiler_that_fails_is_reported_and_a_part_of_its_own_compiles_alone(root, capsys):
    with pytest.raises(HararyError, match="compiling part broken failed: OSError: no room"):
        compiler.prepare("broken")
    assert capsys.readouterr().err.startswith("Compiling part broken, for which")
    assert [folder.name.partition("-")[0] for folder in root.iterdir()] == ["harary_engine.broken"]


DAMAGE = {
    "missing": lambda path: path.unlink(),
    "empty": lambda path: path.write_bytes(b""),
    "short": lambda path: path.write_bytes(path.read_bytes()[:-20]),
    "garbled": lambda path: path.write_bytes(path.read_bytes().replace(b"i", b"j", 1)),
}


@pytest.mark.parametrize("ending", ["nbi", "nbc"])
@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_is_never_loaded_and_is_replaced(folder, ending, damage):
    assert is_complete(folder)
    DAMAGE[damage](next(folder.glob(f"*.{ending}")))
    assert not is_complete(folder)
    for hits in (0, 1):
        twice = new_kernel()
        assert (twice(21), twice.stats.cache_hits.total()) == (42, hits)
    assert is_complete(folder)


def test_the_code_for_other_types_is_never_loaded(folder):
    new_kernel()(0.5)
    assert is_complete(folder)
    for_integers, for_floats = sorted(folder.glob("*.nbc"))
    shutil.copy(for_integers, for_floats)
    assert new_kernel()(0.25) == 0.5


def test_a_read_only_cache_is_used(folder):
    if os.name == "nt" or (os.geteuid() == 0 and not shutil.which("setpriv")):
        pytest.skip("a folder cannot be made read-only here")
    bound_by_modes = ["setpriv", "--bounding-set=-dac_override"] * (os.geteuid() == 0)
    files = sorted(folder.iterdir())
    script = (
        "from harary_engine.kernel.compiler import prepare; prepare('one'); "
        "from harary_engine.one.warm import twice; print(twice.stats.cache_hits.total(), twice(.5))"
    )
    for path in folder, folder.parent:
        path.chmod(0o555)
    try:
        finished = run_python(script, *bound_by_modes)
    finally:
        for path in folder, folder.parent:
            path.chmod(0o755)
    assert (finished.stderr, finished.stdout.split()) == ("", ["1", "1.0"])
    assert sorted(folder.iterdir()) == files


def test_another_processor_gets_a_folder_beside_this_ones(folder):
    script = "from harary_engine.kernel.compiler import _cold; print(*_cold(['one']))"
    assert run_python(script, NUMBA_CPU_NAME="generic").stdout.split() == ["one"]
    assert is_complete(folder)
    assert len(list(folder.parent.iterdir())) == 2


def test_only_caches_that_have_long_been_unused_are_removed(root, folder):
    def aged(path, days):
        path.mkdir(exist_ok=True)
        os.utime(path, (time.time() - days * DAY,) * 2)
        return path

    live = [aged(root / f"harary_engine.one-{number:016x}", 29) for number in range(9)]
    aged(root / f"harary_engine.gone-{'f' * 16}", 31)
    kept = {*live, aged(folder, 400), aged(root / "photos", 400)}
    forget()
    cache.cache_folder("harary_engine.one")
    new = cache.cache_folder("harary_engine.two")
    assert set(root.iterdir()) == {*kept, new}


@pytest.mark.parametrize(
    ("source", "changed"),
    [
        ("search/state.py", {"search"}),
        ("search/network/weights.py", {"search"}),
        ("solvers/river/kernels.py", {"solvers.river"}),
        ("kernel/words.py", {"search", "solvers.river"}),
        ("games/hanoi/pegs.py", {"search", "solvers.river"}),
        ("games/board/limits.py", {"search", "solvers.river"}),
        ("kernel/cache.py", set()),
        ("kernel/compiler.py", set()),
    ],
)
def test_a_change_to_a_source_changes_the_caches_that_draw_on_it(
    root, engine_copy, source, changed
):
    def fingerprints():
        parts = "search", "solvers.river"
        return {(part, cache._fingerprint(f"harary_engine.{part}")) for part in parts}

    before = fingerprints()
    with (engine_copy / source).open("a") as file:
        file.write("\n")
    assert {part for part, _ in fingerprints() - before} == changed


def test_a_terminal_gets_one_line_that_changes_and_is_then_cleared(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    with ProgressBar() as bar:
        bar.show(0.1)
        bar.show(0.5)
    first, second, blank, end = capsys.readouterr().err.split("\r")
    assert re.fullmatch(r"\[#{3}\.{27}\] 10% \d+ s", first)
    assert second.startswith(f"[{'#' * 15}.")
    assert (blank, end) == (" " * len(second), "")
