"""The files that one entrant handed in, wherever they lie, and gathering them into one folder."""

import io
import os
import shutil
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory, mkdtemp
from typing import NamedTuple

from harary_clients.players.archives import IGNORED_NAMES, Allowance, is_archive, unpack
from harary_clients.players.companions import companions
from harary_clients.players.sources import is_code
from harary_engine import HararyError

_MOST_NESTED_ARCHIVES = 3


class Piece(NamedTuple):
    source: Path
    """A file or a folder, or the zip that holds `member`."""
    name: str = ""
    """Its path in the entrant's folder. A folder or an archive without one gives its contents."""
    member: str = ""
    """A file or a folder in the zip."""


def loose_file(path: Path, others: frozenset[Path] = frozenset()) -> tuple[Piece, ...]:
    """A file with what it needs from its folder, apart from the `others` there."""
    files = [path, *sorted(companions(path, others))]
    return tuple(Piece(file.absolute(), file.relative_to(path.parent).as_posix()) for file in files)


def whole(path: Path) -> tuple[Piece, ...]:
    """A folder or an archive that is one entrant's."""
    return (Piece(path.resolve()),)


def gather(pieces: Sequence[Piece], folder: Path) -> None:
    """Copy the pieces to `folder`. Archives among them are unpacked, unless code lies beside."""
    allowance = Allowance()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for piece in pieces:
            _copy(piece, folder, allowance)
        for _ in range(_MOST_NESTED_ARCHIVES):
            if not holds_code(folder):
                _unpack_archives(folder, allowance)
    except OSError as error:
        raise HararyError(f"cannot copy its files: {error.strerror or error}") from None


@contextmanager
def gathered(pieces: Sequence[Piece]) -> Iterator[Path]:
    """The entrant's folder, only for reading."""
    first, *others = pieces
    if not (others or first.name) and first.source.is_dir() and holds_code(first.source):
        yield first.source
        return
    with TemporaryDirectory(prefix="harary-", ignore_cleanup_errors=True) as scratch:
        gather(pieces, Path(scratch))
        yield Path(scratch)


def pack(path: Path) -> bytes:
    """A zip of a folder, of an archive's contents, or of a file with what it needs."""
    if not path.exists():
        raise HararyError(f"there is no file or folder {path}; check the path")
    pieces = loose_file(path) if path.is_file() and not is_archive(path) else whole(path)
    content = io.BytesIO()
    with (
        gathered(pieces) as folder,
        zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as zipped,
    ):
        allowance = Allowance()
        for file in files_in(folder):
            allowance.spend(files=1, size=file.stat().st_size)
            zipped.write(file, file.relative_to(folder))
    return content.getvalue()


def files_in(folder: Path) -> Iterator[Path]:
    """Every file at any depth, in a fixed order."""
    for parent, subfolders, names in os.walk(folder):
        subfolders[:] = sorted(set(subfolders) - set(IGNORED_NAMES))
        paths = (Path(parent, name) for name in sorted(names) if name not in IGNORED_NAMES)
        yield from filter(os.path.isfile, paths)


def holds_code(folder: Path) -> bool:
    return any(map(is_code, files_in(folder)))


def _copy(piece: Piece, folder: Path, allowance: Allowance) -> None:
    target = folder / piece.name
    if piece.member:
        unpack(piece.source, folder, allowance, partial(_place, piece))
    elif piece.source.is_dir():
        ignore = shutil.ignore_patterns(*IGNORED_NAMES)
        shutil.copytree(piece.source, target, symlinks=True, ignore=ignore, dirs_exist_ok=True)
    elif not piece.name:
        unpack(piece.source, folder, allowance)
    else:
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(piece.source, target)


def _unpack_archives(folder: Path, allowance: Allowance) -> None:
    """Each becomes a folder of the same name, so that none overwrites another's files."""
    for archive in [path for path in files_in(folder) if is_archive(path)]:
        if not archive.is_symlink():
            contents = Path(mkdtemp(dir=archive.parent))
            unpack(archive, contents, allowance)
            archive.unlink()
            contents.rename(archive)


def _place(piece: Piece, path: PurePosixPath) -> PurePosixPath | None:
    if not path.is_relative_to(piece.member):
        return None
    return piece.name / path.relative_to(piece.member)
