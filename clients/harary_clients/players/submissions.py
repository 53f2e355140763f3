"""A folder of submissions: a file or a subfolder for each entrant."""

import ast
import os
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from harary_clients.players.builtin import BUILTIN_OPTIONS
from harary_clients.players.installing import IGNORED_NAMES
from harary_clients.players.python.bot import MOVE_NAMES
from harary_clients.players.sources import (
    imported_neighbours,
    is_script,
    readable_bytes,
    syntax_tree,
)
from harary_clients.players.spec import (
    HERE,
    HOST,
    INTERPRETERS,
    PlayerSpec,
    command_player,
    file_player,
    is_file,
    parse_player,
    runs_by_shebang,
    split_command,
    split_name,
    unlike_a_builtin,
)
from harary_clients.system.settings_files import SettingsFile
from harary_engine import HararyError
from harary_engine.games.names import fold

MANIFEST = "bot.toml"
RESULTS_MARKER = "tournament.json"
_PLAINEST_NAMES = {"move", "bot"}
_PYTHONS = ("python", "python3", "py")
_MAIN_FILES = ("bot", "main")
# A script, and the programs of Linux and macOS. Zips and USB sticks spoil the permission to run.
_PROGRAM_MARKS = (b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")
_LIKELY_ENTRIES = (".py", ".ipynb", ".zip", ".c", ".cc", ".cpp", ".cs", ".go", ".kt", ".rb", ".rs")
_MANIFEST_HINT = f'add a {MANIFEST} with a line such as run = "bot.py"'


class Found(NamedTuple):
    players: list[PlayerSpec]
    passed_over: list[Path]
    """Files that may have been meant as entries, but are neither bots nor imported by one."""


def find_players(text: str, base: Path = HERE) -> Found:
    """The players that one PLAYER stands for. A broken submission is a player with a `problem`."""
    if not _names_a_folder(text, base):
        name, player = split_name(text)
        if name and _names_a_folder(player, base):
            return Found([replace(_folder_player(base / player), name=name)], [])
        return Found([parse_player(text, base)], [])
    folder = base / text
    if _manifest(folder):
        return Found([_folder_player(folder)], [])
    files, passed_over = _player_files(folder)
    helpers = {helper for file in files for helper in imported_neighbours(file)}
    packages = {parent for helper in helpers for parent in helper.parents}
    subfolders = [path for path in _entries(folder) if _is_submission(path, packages)]
    players = [*map(file_player, files), *map(_folder_player, subfolders)]
    if not players:
        raise HararyError(f"the folder {folder} holds no bots; a bot is a file with move(state)")
    return Found(sorted(players, key=lambda player: str(player.path).lower()), passed_over)


def _names_a_folder(text: str, base: Path) -> bool:
    """A folder called engine is written ./engine."""
    return bool(text.strip()) and fold(text) not in BUILTIN_OPTIONS and os.path.isdir(base / text)  # noqa: PTH112


def _entries(folder: Path) -> list[Path]:
    try:
        entries = sorted(folder.iterdir())
    except OSError as error:
        raise HararyError(f"cannot read {folder}: {error.strerror}") from None
    return [path for path in entries if path.name not in IGNORED_NAMES and path.name[0] not in "._"]


def _is_submission(path: Path, packages: set[Path]) -> bool:
    """Whether it is a subfolder, other than a tournament's results or a package of helpers."""
    if not path.is_dir() or is_file(path / RESULTS_MARKER):
        return False
    return path not in packages or bool(_manifest(path))


def _player_files(folder: Path) -> tuple[list[Path], list[Path]]:
    files = [path for path in _entries(folder) if path.is_file()]
    imported = {helper for path in files for helper in imported_neighbours(path)}
    players = [path for path in files if _is_player(path, is_imported=path in imported)]
    unused = (path for path in files if path not in players and path not in imported)
    return players, [path for path in unused if path.suffix.lower() in _LIKELY_ENTRIES]


def _is_player(path: Path, is_imported: bool) -> bool:
    suffix = path.suffix.lower()
    if suffix == ".py":
        return _offers_bot(path, is_imported)
    if suffix == ".java":
        return b"void main" in readable_bytes(path)
    if not suffix:
        return readable_bytes(path, 4).startswith(_PROGRAM_MARKS)
    return not is_imported and (suffix in (".exe", *INTERPRETERS) or runs_by_shebang(path))


def _offers_bot(path: Path, is_imported: bool) -> bool:
    tree = syntax_tree(path)
    if tree is None:
        return not is_imported
    defined = {name for node in tree.body for name in _defined_names(node)}
    if is_imported:
        functions = [node for node in tree.body if _takes_state(node)]
        return "bot" in defined or any(_defined_names(node) == ["move"] for node in functions)
    has_mover = any(map(_takes_state, ast.walk(tree)))
    return bool(defined & _PLAINEST_NAMES) or has_mover or is_script(path)


def _defined_names(node: ast.AST) -> list[str]:
    match node:
        case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name):
            return [name]
        case ast.Assign(targets=targets):
            return [target.id for target in targets if isinstance(target, ast.Name)]
        case ast.ImportFrom(names=names):
            return [alias.asname or alias.name for alias in names]
    return []


def _takes_state(node: ast.AST) -> bool:
    """Whether it is a function or method with a mover's name and one argument."""
    if not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
        return False
    arguments = [argument for argument in node.args.args if argument.arg not in ("self", "cls")]
    return node.name in MOVE_NAMES and len(arguments) - len(node.args.defaults) == 1


def _manifest(folder: Path) -> Path | None:
    return next((path for path in _entries(folder) if path.name.lower() == MANIFEST), None)


def _folder_player(folder: Path) -> PlayerSpec:
    whole = folder.resolve()
    name, settings = unlike_a_builtin(whole.name), {}
    try:
        if manifest := _manifest(folder):
            settings = _read_manifest(manifest)
            name = unlike_a_builtin(settings.get("name", name))
        spec = _run_in(whole, settings.get("run"))
    except HararyError as error:
        return PlayerSpec("program", name, folder, problem=str(error))
    return replace(spec, name=name, path=folder, folder=whole, build=settings.get("build", ""))


def _read_manifest(path: Path) -> dict[str, str]:
    manifest = SettingsFile(path, ("name", "build", "run"))
    for key, value in manifest.values.items():
        if not isinstance(value, str):
            raise manifest.error(key, f'{key} must be text, as in {key} = "..."')
    return {key: value for key, value in manifest.values.items() if value.strip()}


def _run_in(folder: Path, run: str | None) -> PlayerSpec:
    """A player whose command names its files from `folder`, so that it runs in a copy too."""
    words = split_command(run) if run else [_main_file(folder).name]
    if len(words) == 2 and words[0] in _PYTHONS and words[1].endswith(".py"):
        # The organiser's machine may have no such command, or one without the SDK.
        del words[0]
    file = folder / words[0]
    if len(words) > 1 or not (file.is_file() or file.suffix):
        return command_player(words, folder)
    spec = file_player(file)
    relative = words[0] if spec.command[: len(HOST)] == HOST else f"./{words[0]}"
    return replace(spec, command=(*spec.command[:-1], relative))


def _main_file(folder: Path) -> Path:
    files, _ = _player_files(folder)
    files = [path for path in files if path.stem.lower() in _MAIN_FILES] or files
    if len(files) > 1:
        names = ", ".join(path.name for path in files)
        raise HararyError(f"any of {names} could be the bot; {_MANIFEST_HINT}")
    if not files:
        raise HararyError(f"no file in its folder defines move(state) or can run; {_MANIFEST_HINT}")
    return files[0]
