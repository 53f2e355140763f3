"""Where compiled code is kept.

numba notices a change only in a function's own file, not in its callees or constants. So each
package of kernels has a cache folder named for the contents of all the sources that it may draw
on: its own folder with its subfolders, and SHARED_SOURCES. Installations of one release share it.
"""

import hashlib
import os
import shutil
import sys
import tempfile
import time
from contextlib import suppress
from datetime import timedelta
from functools import cache
from pathlib import Path
from types import FunctionType

import numba
import platformdirs

ENGINE_FOLDER = Path(__file__).parent.parent
SHARED_SOURCES = ("kernel/*.py", "games/board/limits.py", "games/hanoi/pegs.py")
UNUSED_DAYS_KEPT = 30


class CacheLocator:
    """Tells numba where a kernel is cached, in the way that its own locators do."""

    def __init__(self, function: FunctionType) -> None:
        self._function = function

    @classmethod
    def from_function(cls, function: FunctionType, source_file: str) -> "CacheLocator":
        return cls(function)

    def get_cache_path(self) -> str:
        return str(cache_folder(self._function.__module__.rpartition(".")[0]))

    def ensure_cache_path(self) -> None:
        Path(self.get_cache_path()).mkdir(parents=True, exist_ok=True)

    def get_source_stamp(self) -> None:
        """The folder's name already stands for the sources."""

    def get_disambiguator(self) -> str:
        return str(self._function.__code__.co_firstlineno)


@cache
def cache_folder(package: str) -> Path:
    """The cache of a package such as `harary_engine.search`, made if need be."""
    folder = _cache_root() / package / _fingerprint(package)
    if not folder.is_dir():
        folder.mkdir(parents=True, exist_ok=True)
        _prune(folder.parent)
    with suppress(OSError):
        os.utime(folder)
    return folder


@cache
def _cache_root() -> Path:
    root = Path(os.environ.get("HARARY_CACHE") or platformdirs.user_cache_dir("harary", False))
    try:
        root.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=root).close()
    except OSError as error:
        print(
            f"Cannot keep compiled code in {root} ({error.strerror}), so every run compiles; "
            "set HARARY_CACHE to a writable folder.",
            file=sys.stderr,
        )
        root = Path(tempfile.mkdtemp(prefix="harary-"))
        os.environ["HARARY_CACHE"] = str(root)
    return root


def fingerprinted_sources(package: str) -> set[Path]:
    """The only files from which the kernels of `package` may take a function or a constant."""
    own_folder = ENGINE_FOLDER.joinpath(*package.split(".")[1:])
    shared = (path for pattern in SHARED_SOURCES for path in ENGINE_FOLDER.glob(pattern))
    return {*own_folder.rglob("*.py"), *shared}


def _fingerprint(package: str) -> str:
    digest = hashlib.sha256(
        f"{sys.version} {numba.__version__} {numba.config.BOUNDSCHECK}".encode()
    )
    for path in sorted(fingerprinted_sources(package)):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


def _prune(package_folder: Path) -> None:
    oldest_kept = time.time() - timedelta(days=UNUSED_DAYS_KEPT).total_seconds()
    for version in package_folder.iterdir():
        with suppress(OSError):
            if version.stat().st_mtime < oldest_kept:
                shutil.rmtree(version)
