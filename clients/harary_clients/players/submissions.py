"""The players that a PLAYER stands for: one submission, or a folder or an export with many."""

import logging
import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from harary_clients.players.archives import files_in_zip, is_archive, without_suffix
from harary_clients.players.bot_files import bot_files, entries, has_c_main, is_chore, why_no_bot
from harary_clients.players.builtin import BUILTIN_OPTIONS
from harary_clients.players.companions import companions
from harary_clients.players.handins import Piece, gathered, holds_code, loose_file, whole
from harary_clients.players.platforms import read_label
from harary_clients.players.recipes import (
    LIKELY_ENTRIES,
    named_file,
    recipe,
    with_relative_command,
)
from harary_clients.players.sources import (
    C_SOURCES,
    MAKEFILES,
    MANIFEST,
    RESULTS_MARKER,
    imported_neighbours,
    is_code,
)
from harary_clients.players.spec import (
    HERE,
    PlayerSpec,
    file_player,
    is_file,
    name_of,
    parse_player,
    split_name,
    unlike_a_builtin,
)
from harary_engine import HararyError
from harary_engine.games.names import fold

# Folders with these names are parts of a project, and not students.
_PROJECT_PARTS = {
    *("assets", "bin", "build", "data", "doc", "docs", "include", "lib", "models"),
    *("node_modules", "obj", "src", "test", "tests", "venv"),
}

log = logging.getLogger(__name__)


def find_players(text: str, base: Path = HERE) -> list[PlayerSpec]:
    """A submission that cannot be used is among them, with its `problem`."""
    path = _submission_path(text, base)
    if path and path.is_dir():
        players = [] if named_file(path, [MANIFEST]) else _players_in_folder(path)
    else:
        players = _players_in_export(path) if path else []
    return sorted(players, key=_place_in_order) or [find_player(text, base)]


def find_player(text: str, base: Path = HERE, *, bare_name_is_remote: bool = False) -> PlayerSpec:
    """One player, whose submission is all that a folder or an archive holds."""
    name, player = split_name(text)
    is_bare = bare_name_is_remote and Path(text).name == text and not Path(text).suffix
    if not is_bare and (path := _submission_path(text, base)):
        return _submission(path)
    if name and not is_file(base / text) and (path := _submission_path(player, base)):
        return replace(_submission(path), name=name)
    spec = parse_player(text, base, bare_name_is_remote=bare_name_is_remote)
    if spec.builtin or not spec.path or spec.command != file_player(spec.path).command:
        return spec
    # A program runs from where it is, since it may look for its libraries from there.
    relative = spec if len(spec.command) == 1 else with_relative_command(spec, spec.path.name)
    return replace(relative, pieces=loose_file(spec.path))


def _submission_path(text: str, base: Path) -> Path | None:
    """The folder, archive or source to compile that `text` names. Write ./engine for a folder."""
    if not text.strip() or fold(text) in BUILTIN_OPTIONS:
        return None
    path = base / text
    is_packed = is_file(path) and (is_archive(path) or path.suffix.lower() in C_SOURCES)
    return path if is_packed or os.path.isdir(path) else None  # noqa: PTH112


def _place_in_order(spec: PlayerSpec) -> tuple[str, str]:
    return str(spec.path).lower(), spec.name.lower()


def _submission(path: Path) -> PlayerSpec:
    if path.is_dir():
        return _from_pieces(path.resolve().name, path, whole(path), may_rename=True)
    if is_archive(path):
        return _from_pieces(without_suffix(path), path, whole(path))
    return _from_pieces(name_of(path), path, loose_file(path))


def _from_pieces(
    name: str, path: Path, pieces: Sequence[Piece], may_rename: bool = False
) -> PlayerSpec:
    """Where `name` says who handed it in, a manifest must not pass it off as another's."""
    try:
        with gathered(pieces) as folder:
            spec = recipe(folder)
    except HararyError as error:
        spec = PlayerSpec("program", "", problem=str(error))
    name = unlike_a_builtin(spec.name if may_rename and spec.name else name)
    return replace(spec, name=name, path=path, folder=None, pieces=tuple(pieces))


def _players_in_folder(folder: Path) -> list[PlayerSpec]:
    """Nobody, if the folder is one submission."""
    labelled = [path for path in entries(folder) if read_label(path.name)]
    rest = [path for path in entries(folder) if path not in labelled]
    files = [path for path in rest if path.is_file()]
    bots = bot_files(files)
    needed = {need for bot in bots for need in companions(bot, frozenset())}
    imported = {helper for path in files for helper in imported_neighbours(path)}
    packages = {
        parent for bot in bots for path in imported_neighbours(bot) for parent in path.parents
    }
    subfolders = [path for path in rest if _is_submission(path, packages)]
    if not labelled and _is_project(folder, bots, subfolders):
        return []
    unused = [path for path in files if path not in {*bots, *needed, *imported}]
    archives = [path for path in files if is_archive(path) and path not in needed]
    unusable = [p for p in unused if p.suffix.lower() in LIKELY_ENTRIES and not is_chore(p)]
    others = frozenset({*labelled, *bots, *subfolders, *archives, *unusable})
    loose = [_loose_player(path, others) for path in bots]
    _mention_shared_helpers(loose)
    players = [
        *loose,
        *_students(Piece(path.absolute(), path.name) for path in labelled),
        *map(_submission, subfolders),
        *(player for path in archives for player in find_players(str(path))),
        *map(_unusable, unusable),
    ]
    if not players and not holds_code(folder):
        raise HararyError(f"the folder {folder} holds no bots; a bot is a file with move(state)")
    return players


def _is_submission(path: Path, packages: set[Path]) -> bool:
    """Whether it is a subfolder, other than a tournament's results or a part of a bot."""
    if not path.is_dir() or is_file(path / RESULTS_MARKER):
        return False
    if path.name.lower() in _PROJECT_PARTS:
        return path not in packages and not _submission(path).problem
    return path not in packages or is_file(path / MANIFEST)


def _is_project(folder: Path, bots: list[Path], subfolders: list[Path]) -> bool:
    """Whether it is laid out as one program is, and holds no second bot."""
    has_main = any(has_c_main(path) and path.stem == "main" for path in bots)
    if not (has_main or named_file(folder, ["src", *MAKEFILES])):
        return False
    students = [path for path in subfolders if path.name.lower() not in _PROJECT_PARTS]
    sources = [path for path in bots if path.suffix]
    return len(sources) <= 1 and all(_submission(path).problem for path in students)


def _loose_player(path: Path, others: frozenset[Path]) -> PlayerSpec:
    pieces = loose_file(path, others)
    if has_c_main(path):
        return _from_pieces(name_of(path), path, pieces)
    return replace(with_relative_command(file_player(path), path.name), pieces=pieces)


def _unusable(path: Path) -> PlayerSpec:
    pieces = (Piece(path.absolute(), path.name),)
    return PlayerSpec("program", name_of(path), path, problem=why_no_bot(path), pieces=pieces)


def _mention_shared_helpers(players: list[PlayerSpec]) -> None:
    users: defaultdict[str, list[str]] = defaultdict(list)
    for player in players:
        for piece in player.pieces[1:]:
            if is_code(piece.source):
                users[piece.name].append(player.name)
    for helper, names in users.items():
        if len(names) > 1:
            log.warning(
                "Whose is %r? Each of %s gets a copy. If it is a student's, "
                "move it and that student's bot to a folder of their own.",
                *(helper, ", ".join(map(repr, names))),
            )


def _players_in_export(archive: Path) -> list[PlayerSpec]:
    """Nobody, unless it is a zip of a platform's files or of other archives."""
    try:
        files = files_in_zip(archive) if archive.suffix.lower() == ".zip" else []
    except HararyError:
        return []
    # Zipping a folder puts everything one level down.
    has_one_top = len({path.parts[0] for path in files}) == 1 and len(files[0].parts) > 1
    depth = 2 if has_one_top and not read_label(files[0].parts[0]) else 1
    tops = sorted({PurePosixPath(*path.parts[:depth]) for path in files})
    pieces = [Piece(archive.absolute(), top.name, str(top)) for top in tops]
    labelled = [piece for piece in pieces if read_label(piece.name)]
    inner = [p for p in pieces if p not in labelled and is_archive(PurePosixPath(p.name))]
    has_code = any(path.suffix and is_code(Path(path)) for path in files)
    if not labelled and (len(inner) < 2 or has_code):
        return []
    return [
        *_students(labelled),
        *(_from_pieces(without_suffix(Path(piece.name)), archive, [piece]) for piece in inner),
    ]


def _students(labelled: Iterable[Piece]) -> list[PlayerSpec]:
    """A player for each student, whose files get their own names back."""
    handins: defaultdict[tuple[str, str], list[Piece]] = defaultdict(list)
    for piece in labelled:
        if label := read_label(piece.name):
            name = label.file or ("" if piece.source.is_dir() or piece.member else piece.name)
            handins[label.student, label.number].append(piece._replace(name=name))
    return [
        _from_pieces(student, pieces[0].source, pieces) for (student, _), pieces in handins.items()
    ]
