"""Unpacking a stranger's zip or tar file: within limits, and never outside its folder."""

import gzip
import re
import shutil
import stat
import sys
import tarfile
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from tempfile import TemporaryFile
from typing import IO, Literal, NamedTuple, cast

from harary_engine import HararyError
from harary_engine.errors import quoted

MEGABYTE = 1 << 20
IGNORED_NAMES = (".git", ".venv", ".DS_Store", "__pycache__", "__MACOSX", "Thumbs.db")
_GZIPPED = (".tar.gz", ".tgz")
_SUFFIXES = (".zip", ".tar", *_GZIPPED)
_MOST_LEVELS = 32
_LONGEST_LINK = 1024
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_DAMAGE = (
    *(zipfile.BadZipFile, tarfile.TarError, gzip.BadGzipFile, zlib.error),
    *(EOFError, ValueError, NotImplementedError, RecursionError, OverflowError),
)

Placing = Callable[[PurePosixPath], PurePosixPath | None]
"""Where in the folder a member goes, or None to leave it out."""


@dataclass
class Allowance:
    """What one submission may unpack to. Archives inside it draw on the same allowance."""

    megabytes: int = 256
    files: int = 5000
    bytes_spent: int = 0
    files_spent: int = 0

    def spend(self, files: int = 0, size: int = 0) -> None:
        self.files_spent += files
        self.bytes_spent += size
        if self.files_spent > self.files:
            raise HararyError(f"it holds over {self.files} files; hand in only what the bot needs")
        if self.bytes_spent > self.megabytes * MEGABYTE:
            raise HararyError(
                f"it unpacks to over {self.megabytes} MB; hand in only what the bot needs"
            )


class _Member(NamedTuple):
    path: PurePosixPath
    kind: Literal["file", "folder", "link"]
    size: int
    open: Callable[[], IO[bytes]]
    is_executable: bool
    link_target: str = ""


def is_archive(path: PurePosixPath | Path) -> bool:
    return path.name.lower().endswith(_SUFFIXES)


def without_suffix(archive: Path) -> str:
    return re.sub(r"(?i)(?<=.)\.(zip|tar|tar\.gz|tgz)$", "", archive.name)


def is_ignored(path: PurePosixPath) -> bool:
    """Whether a tool or an operating system put it there."""
    return any(part in IGNORED_NAMES or part.startswith("._") for part in path.parts)


def files_in_zip(archive: Path) -> list[PurePosixPath]:
    with _explaining(archive), zipfile.ZipFile(archive) as zipped:
        paths = [_zip_path(info) for info in zipped.infolist() if not info.is_dir()]
    return [path for path in paths if path.parts and not is_ignored(path)]


def unpack(
    archive: Path, folder: Path, allowance: Allowance | None = None, place: Placing | None = None
) -> None:
    """A link is kept only if it leads to a file of `folder`, so nothing is written through one."""
    allowance = allowance or Allowance()
    read = _zip_members if archive.suffix.lower() == ".zip" else partial(_tar_members, allowance)
    links: dict[Path, str] = {}
    with _explaining(archive), read(archive) as members:
        folder.mkdir(parents=True, exist_ok=True)
        for member in members:
            path = place(member.path) if place else member.path
            if path is None or not path.parts or is_ignored(path):
                continue
            target = _inside(folder, path)
            allowance.spend(files=1, size=member.size)
            _make_folders(target if member.kind == "folder" else target.parent, allowance)
            if member.kind == "link":
                links[target] = member.link_target
            elif member.kind == "file":
                _write(member, target)
    for link, text in links.items():
        with suppress(OSError, ValueError, RuntimeError):
            file = (link.parent / text).resolve()
            if file.is_relative_to(folder.resolve()) and file.is_file():
                link.symlink_to(text)


def _inside(folder: Path, path: PurePosixPath) -> Path:
    # Windows reads "C:" as a drive, and drops the spaces from ".. ".
    has_drive = sys.platform == "win32" and ":" in str(path)
    climbs = any(not part.strip(". ") for part in path.parts)
    if path.is_absolute() or has_drive or climbs or _passes_a_link(folder, path):
        raise HararyError(f"its file {quoted(str(path))} would lie outside its folder")
    if len(path.parts) > _MOST_LEVELS:
        raise HararyError(f"its folders are nested over {_MOST_LEVELS} deep")
    return folder / path


def _passes_a_link(folder: Path, path: PurePosixPath) -> bool:
    """The folder may hold links already, if the archive was handed in inside it."""
    return any((folder / step).is_symlink() for step in [path, *path.parents[:-1]])


def _make_folders(path: Path, allowance: Allowance) -> None:
    if not path.parent.exists():
        allowance.spend(files=1)
        _make_folders(path.parent, allowance)
    path.mkdir(exist_ok=True)


def _write(member: _Member, target: Path) -> None:
    # Neither zipfile nor tarfile reads past the size that a member declares.
    with member.open() as source, target.open("wb") as file:
        shutil.copyfileobj(source, file)
    target.chmod(0o755 if member.is_executable else 0o644)


@contextmanager
def _explaining(archive: Path) -> Iterator[None]:
    try:
        yield
    except HararyError:
        raise
    except _DAMAGE:
        raise HararyError(f"{archive.name} is damaged or is no archive; zip it again") from None
    except OSError as error:
        raise HararyError(f"cannot unpack {archive.name}: {error.strerror or error}") from None


@contextmanager
def _zip_members(archive: Path) -> Iterator[Iterator[_Member]]:
    def open_member(info: zipfile.ZipInfo) -> IO[bytes]:
        if info.flag_bits & _ENCRYPTED:
            raise HararyError(f"{archive.name} has a password; zip it again without one")
        # zipfile expands the other methods without a bound on memory.
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise HararyError(f"{archive.name} is compressed unusually; zip it again with Deflate")
        return zipped.open(info)

    def member(info: zipfile.ZipInfo) -> _Member:
        mode, opener = info.external_attr >> 16, partial(open_member, info)
        file = _Member(_zip_path(info), "file", info.file_size, opener, bool(mode & stat.S_IXUSR))
        if stat.S_ISLNK(mode):
            with opener() as link:
                target = link.read(_LONGEST_LINK).decode(errors="replace")
            return file._replace(kind="link", link_target=target)
        return file._replace(kind="folder") if info.filename.endswith(("/", "\\")) else file

    with zipfile.ZipFile(archive) as zipped:
        yield map(member, zipped.infolist())


def _zip_path(info: zipfile.ZipInfo) -> PurePosixPath:
    """macOS writes decomposed UTF-8 and does not say so, and PowerShell writes backslashes."""
    name = info.filename
    if not info.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return PurePosixPath(unicodedata.normalize("NFC", name).replace("\\", "/"))


@contextmanager
def _tar_members(allowance: Allowance, archive: Path) -> Iterator[Iterator[_Member]]:
    def member(info: tarfile.TarInfo) -> _Member:
        whole.spend(files=1)
        opener = cast(Callable[[], IO[bytes]], partial(tar.extractfile, info))
        is_executable = bool(info.mode & stat.S_IXUSR)
        file = _Member(PurePosixPath(info.name), "file", info.size, opener, is_executable)
        if info.isreg():
            return file
        if info.isdir():
            return file._replace(kind="folder")
        # A hard link names its file from the top. A device names none, and so is dropped.
        top = "../" * (len(file.path.parts) - 1) if info.islnk() else ""
        return file._replace(kind="link", link_target=top + info.linkname)

    # Expanded first, because tarfile holds headers in memory and skips members without a bound.
    opener = gzip.open if archive.name.lower().endswith(_GZIPPED) else open
    whole = Allowance(allowance.megabytes, allowance.files)
    with opener(archive, "rb") as source, TemporaryFile() as plain:
        while chunk := source.read(MEGABYTE):
            whole.spend(size=plain.write(chunk))
        plain.seek(0)
        with tarfile.open(fileobj=plain, mode="r:") as tar:
            yield map(member, tar)
