"""The files in a cache folder. One that is missing or damaged counts as not yet compiled.

numba trusts its files: a short one raises on every run, and a garbled one runs as machine code.
So each of ours ends in a checksum, after the point at which numba stops reading.
"""

import io
import uuid
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from numba.core.caching import IndexDataCacheFile

from harary_engine.errors import HararyError
from harary_engine.files import writing

MANIFEST = "compiled"
"""It names the files of a package whose every kernel has been compiled."""
_CHECKSUM_BYTES = 4


class CheckedFiles(IndexDataCacheFile):  # type: ignore[misc]
    """The index (.nbi) and the machine code (.nbc) of one kernel."""

    def save(self, key: object, code: object) -> None:
        # Without a place for it, the code still serves this process.
        if is_writable(Path(self._cache_path)):
            super().save(key, (key, code))

    def load(self, key: object) -> object:
        # A new index, or one that two processes wrote at once, may name another key's file.
        stored_key, code = super().load(key) or (None, None)
        return code if stored_key == key else None

    def _load_index(self) -> Any:  # noqa: ANN401
        return super()._load_index() if _checked(Path(self._index_path)) else {}

    def _load_data(self, name: str) -> object:
        return super()._load_data(name) if _checked(Path(self._data_path(name))) else None

    @contextmanager
    def _open_for_write(self, path: str) -> Iterator[BinaryIO]:
        yield (content := io.BytesIO())
        try:
            with super()._open_for_write(path) as file:
                file.write(_with_checksum(content.getvalue()))
        except PermissionError:
            raise  # numba expects this on Windows, while another process reads the file.
        except OSError as error:
            raise HararyError(f"cannot write {path}: {error.strerror}") from None


def is_writable(folder: Path) -> bool:
    # tempfile would try again for hours on Windows, where it takes any folder to be writable.
    probe = folder / f"probe-{uuid.uuid4().hex}"
    try:
        probe.touch()
        probe.unlink()
    except OSError:
        return False
    return True


def is_complete(folder: Path) -> bool:
    names = _checked(folder / MANIFEST).decode().splitlines()
    return bool(names) and all(_checked(folder / name) for name in names)


def mark_complete(folder: Path) -> None:
    names = [path.name for path in sorted(folder.glob("*.nb[ic]")) if _checked(path)]
    with writing(folder / MANIFEST) as file:
        file.write(_with_checksum("\n".join(names).encode()))


def _with_checksum(content: bytes) -> bytes:
    return content + zlib.crc32(content).to_bytes(_CHECKSUM_BYTES)


def _checked(path: Path) -> bytes:
    """What was written to the file, or nothing if it is no longer all there."""
    try:
        stored = path.read_bytes()
    except OSError:
        return b""
    content = stored[:-_CHECKSUM_BYTES]
    return content if stored == _with_checksum(content) else b""
