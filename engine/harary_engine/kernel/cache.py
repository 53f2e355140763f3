"""Where compiled code is kept.

numba notices a change only in a function's own file, not in its callees or constants. So each
package of kernels has a cache folder named for all the sources that it may draw on: its own
folder, `kernel/`, and the limits of board games.
"""

import hashlib
import os
import shutil
import sys
import tempfile
from functools import cache
from pathlib import Path

import numba
import platformdirs

ENGINE_FOLDER = Path(__file__).parent.parent
VERSIONS_KEPT = 3


@cache
def cache_folder(package: str) -> Path:
    """The cache of a package such as `harary_engine.play`, made if need be."""
    folder = _cache_root() / package / _fingerprint(package)
    if not folder.is_dir():
        folder.mkdir(parents=True, exist_ok=True)
        _prune(folder.parent)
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


def _fingerprint(package: str) -> str:
    own_folder = ENGINE_FOLDER.joinpath(*package.split(".")[1:])
    sources = {*own_folder.glob("*.py"), *ENGINE_FOLDER.glob("kernel/*.py")}
    sources.add(ENGINE_FOLDER / "games" / "board" / "limits.py")
    # Paths and times rather than contents, because numba's own index is keyed by those.
    stamps = [(str(path), path.stat().st_mtime_ns, path.stat().st_size) for path in sorted(sources)]
    build = (sys.version, numba.__version__, numba.config.BOUNDSCHECK, stamps)
    return hashlib.sha256(repr(build).encode()).hexdigest()[:16]


def _prune(package_folder: Path) -> None:
    newest_first = sorted(package_folder.iterdir(), key=lambda path: -path.stat().st_mtime)
    for stale in newest_first[VERSIONS_KEPT:]:
        shutil.rmtree(stale, ignore_errors=True)
