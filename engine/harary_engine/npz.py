"""Reading NumPy's .npz archives, whose headers may claim any size."""

import lzma
import math
import zlib
from pathlib import Path
from tokenize import TokenError
from typing import Any
from zipfile import BadZipFile, ZipFile

import numpy as np
from numpy.typing import NDArray

from harary_engine.errors import HararyError
from harary_engine.files import reading

# What zipfile and NumPy raise between them. An array's header is parsed as Python.
_DAMAGE = (
    *(BadZipFile, EOFError, RuntimeError, zlib.error, lzma.LZMAError),
    *(ValueError, TypeError, OverflowError, SyntaxError, TokenError),
)


class DamagedArchiveError(HararyError):
    """A file is not an .npz archive, or not a whole one."""


def read_arrays(path: Path, largest: int) -> dict[str, NDArray[Any]]:
    """Each array by name, if they unpack to at most `largest` bytes in all."""
    try:
        with reading(path) as file, ZipFile(file) as archive:
            if sum(member.file_size for member in archive.infolist()) > largest:
                raise DamagedArchiveError(f"{path} unpacks to more than {largest:,} bytes")
            return {name.removesuffix(".npy"): _array(archive, name) for name in archive.namelist()}
    except _DAMAGE:
        raise DamagedArchiveError(f"{path} is damaged, or is not an .npz archive") from None


def _array(archive: ZipFile, name: str) -> NDArray[Any]:
    with archive.open(name) as member:
        is_first_version = np.lib.format.read_magic(member) == (1, 0)
        read_header = getattr(np.lib.format, f"read_array_header_{1 if is_first_version else 2}_0")
        shape, _, dtype = read_header(member)
        if math.prod(shape) * max(dtype.itemsize, 1) > archive.getinfo(name).file_size:
            raise ValueError("the array is larger than its file")
        member.seek(0)
        return np.lib.format.read_array(member)
