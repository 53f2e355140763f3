"""What a single file needs from the folder around it: the files that it imports or names."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from harary_clients.players.archives import IGNORED_NAMES
from harary_clients.players.sources import (
    JAVASCRIPT,
    RESULTS_MARKER,
    imported_neighbours,
    is_code,
    readable_bytes,
)

_MOST_BYTES_SEARCHED = 32 << 20
# An engine names its settings, and those name its weights.
_SETTINGS = (".toml", ".ini", ".cfg", ".yaml", ".yml")
# Such as "book_{size}.json", "book%d.bin" or "book*.txt".
_TEMPLATE = re.compile(rb"""["']([\w-]{1,99})(?:\{[^{}\n]{0,99}\}|%\w|\*)([\w-]{0,99}\.\w+)["']""")


def companions(path: Path, others: frozenset[Path]) -> set[Path]:
    """Its neighbouring files and folders, apart from `others` and whatever lies in those."""
    try:
        beside = [entry for entry in path.parent.iterdir() if _may_be_needed(entry)]
    except OSError:
        beside = []
    found, unread = {path}, [path]
    while unread:
        file = unread.pop()
        needs = {*_named(file, beside), *_imported(file, path.parent)} - found - others
        found |= needs
        unread += [need for need in needs if is_code(need) or need.suffix.lower() in _SETTINGS]
    return found - {path}


def _may_be_needed(entry: Path) -> bool:
    if entry.name in IGNORED_NAMES or entry.name.startswith("."):
        return False
    is_results = os.path.isfile(entry / RESULTS_MARKER)  # noqa: PTH113
    return entry.is_file() or (entry.is_dir() and not is_results)


def _imported(file: Path, folder: Path) -> set[Path]:
    """A package is taken whole, with its data."""
    return {folder / module.relative_to(folder).parts[0] for module in imported_neighbours(file)}


def _named(file: Path, beside: list[Path]) -> Iterator[Path]:
    content = readable_bytes(file, _MOST_BYTES_SEARCHED)
    templates = set(_TEMPLATE.findall(content))
    for entry in beside:
        name = os.fsencode(entry.name)
        # Such as alice.npz for alice.py, or board.cpp for board.h.
        is_twin = entry.stem == file.stem and (file.suffix in (".h", ".hpp") or not is_code(entry))
        if (
            (is_twin and entry.is_file())
            or (entry.name == "node_modules" and file.suffix.lower() in JAVASCRIPT)
            or any(name.startswith(start) and name.endswith(end) for start, end in templates)
            or (name in content and _mention(name).search(content))
        ):
            yield entry


def _mention(name: bytes) -> re.Pattern[bytes]:
    """The name as a path from the bot's folder. Without a suffix it could be any word."""
    start = rb"(?<![\w./\\-])(?:\.?/|\$\w+/)?"
    if b"." in name:
        return re.compile(start + re.escape(name) + rb"(?![\w.-])")
    return re.compile(start + rb"""(?<=["'/\0])""" + re.escape(name) + rb"""["'/\\]""")
