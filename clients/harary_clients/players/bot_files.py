"""Which of the files in a folder are bots, learnt without running them."""

import ast
import re
from collections.abc import Sequence
from pathlib import Path

from harary_clients.players.archives import IGNORED_NAMES
from harary_clients.players.python.bot import MOVE_NAMES
from harary_clients.players.python.finding import EXPECTED
from harary_clients.players.sources import (
    C_SOURCES,
    MANIFEST,
    has_gomocup_name,
    imported_neighbours,
    is_program,
    is_script,
    source_bytes,
    syntax_tree,
)
from harary_clients.players.spec import INTERPRETERS, runs_by_shebang
from harary_engine import HararyError

MANIFEST_HINT = f'add a {MANIFEST} with a line such as run = "bot.py"'
_PLAINEST_NAMES = {"move", "bot"}
_MAIN_FILES = ("bot", "main")
_CHORE = re.compile(
    r"(?i)(.*[_.-])?(unit)?tests?([_.-].*)?"
    r"|build|clean|compile|configure|conftest|gradlew|install|mvnw|setup"
)
_C_MAIN = re.compile(rb"\b(?:int|auto|void|signed|int32_t)\s+main\s*\(")
_MOST_NAMES_SHOWN = 5


def entries(folder: Path) -> list[Path]:
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        raise HararyError(f"cannot read {folder}: {error.strerror}") from None
    return [path for path in paths if path.name not in IGNORED_NAMES and path.name[0] not in "._"]


def is_chore(path: Path) -> bool:
    """Whether it tests or builds a bot, going by its name."""
    if not _CHORE.fullmatch(path.stem) or has_gomocup_name(path):
        return False
    tree = syntax_tree(path) if path.suffix.lower() == ".py" else None
    return not (tree and any(map(_takes_state, ast.walk(tree))))


def bot_files(files: Sequence[Path]) -> list[Path]:
    """Those of one folder's files that are bots, and neither helpers nor chores."""
    files = [path for path in files if not is_chore(path)]
    imported = {helper for path in files for helper in imported_neighbours(path)}
    return [path for path in files if _is_bot(path, is_imported=path in imported)]


def likeliest(files: Sequence[Path]) -> list[Path]:
    """Those whose names say that they are the bot, or else all."""
    mains = [path for path in files if path.stem.lower() in _MAIN_FILES]
    return list(filter(has_gomocup_name, files)) or mains or list(files)


def only_bot(files: Sequence[Path], folder: Path) -> Path:
    """The one file, or else a question."""
    if len(files) > 1:
        names = [path.relative_to(folder).as_posix() for path in files[:_MOST_NAMES_SHOWN]]
        last = "another" if len(files) > len(names) else names.pop()
        raise HararyError(
            f"which is the bot, {', '.join(names)} or {last}? To say, {MANIFEST_HINT}"
        )
    return files[0]


def has_c_main(path: Path) -> bool:
    return path.suffix.lower() in C_SOURCES and bool(_C_MAIN.search(source_bytes(path)))


def wrong_signature(path: Path) -> str | None:
    """The first function with a mover's name, in a Python file that is no bot."""
    tree = syntax_tree(path)
    for node in ast.walk(tree) if tree else []:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and node.name in MOVE_NAMES:
            return f"{node.name}({', '.join(argument.arg for argument in node.args.args)})"
    return None


def why_no_bot(path: Path) -> str:
    """For a file that `bot_files` left out."""
    suffix = path.suffix.lower()
    if suffix == ".py":
        if signature := wrong_signature(path):
            return f"{signature} in {path.name} must take one argument; {EXPECTED}"
        return f"{path.name} defines no move(state); {EXPECTED}"
    if suffix == ".ipynb":
        return f"{path.name} is a notebook; save the bot as a .py file"
    if suffix in (".rar", ".7z"):
        return f"{path.name} cannot be unpacked; hand in a zip"
    if suffix in (".java", *C_SOURCES):
        return f"{path.name} has no main function"
    return f"{path.name} needs a folder with a {MANIFEST} that says how to build and run it"


def _is_bot(path: Path, is_imported: bool) -> bool:
    suffix = path.suffix.lower()
    if suffix == ".py":
        return _offers_bot(path, is_imported)
    if suffix == ".java":
        return b"void main" in source_bytes(path)
    if suffix in C_SOURCES:
        return has_c_main(path)
    if not suffix:
        return is_program(path)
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
