"""A digest that changes when a player does, and stays the same when its files are moved."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from harary_clients.players.handins import files_in, gathered
from harary_clients.players.sources import imported_neighbours
from harary_clients.players.spec import HOST, PlayerSpec, is_file
from harary_engine import HararyError

_DIGITS = 12
# The first release hashed its version into every built-in. Stored games carry those digests, and
# seeds are drawn from them, so this stays whatever the version is.
_BUILTIN_SALT = b"0.1.0"


def fingerprint(spec: PlayerSpec) -> str:
    """Of its name, its command, and the names and contents of all its files."""
    if not spec.pieces:
        return contents_digest(spec, spec.folder or Path())
    digest = hashlib.sha256(repr((spec.kind, spec.name)).encode())
    try:
        with gathered(spec.pieces) as folder:
            files = list(files_in(folder))
            # A folder that holds everything, as zipping adds one, makes no difference.
            top = os.path.commonpath([path.parent for path in files] or [folder])
            for path in files:
                digest.update(ascii(path.relative_to(top).as_posix()).encode() + _digest_of(path))
    except HararyError as error:
        digest.update(ascii(str(error)).encode())
    return digest.hexdigest()[:_DIGITS]


def contents_digest(spec: PlayerSpec, folder: Path, files: Iterable[Path] | None = None) -> str:
    """Of its name, its command in `folder`, and `files`: by default those that the command runs."""
    digest = hashlib.sha256(repr((spec.kind, spec.name, spec.builtin)).encode())
    if spec.builtin:
        digest.update(_BUILTIN_SALT)
    if spec.command[: len(HOST)] != HOST:
        digest.update(repr([word for word in spec.command if not is_file(folder / word)]).encode())
    for path in _files_run(spec, folder) if files is None else files:
        digest.update(_digest_of(path))
    return digest.hexdigest()[:_DIGITS]


def _digest_of(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").digest()
    except OSError:
        return b"unreadable"


def _files_run(spec: PlayerSpec, folder: Path) -> Iterator[Path]:
    if spec.builtin:
        yield from filter(None, [spec.path])
        return
    words = spec.command[len(HOST) + 1 :] if spec.command[: len(HOST)] == HOST else spec.command
    for path in filter(is_file, (folder / word for word in words)):
        yield path
        yield from sorted(imported_neighbours(path))
