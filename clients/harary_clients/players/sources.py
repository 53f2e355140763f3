"""What a source file is and what it imports, learnt without running it."""

import ast
import re
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path

_JAVASCRIPT = (".js", ".mjs")
_RELATIVE_MODULE = re.compile(r"""["']\./((?:[\w-]{1,99}/){0,9}\w[\w.-]{0,99})["']""")


def readable_bytes(path: Path, most: int = -1) -> bytes:
    """Nothing for a file that cannot be read, which fails later and for its author alone."""
    try:
        with path.open("rb") as file:
            return file.read(most)
    except OSError:
        return b""


def syntax_tree(path: Path) -> ast.Module | None:
    """None for a file that Python cannot read."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(path.read_bytes())
    except (OSError, SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def is_script(path: Path) -> bool:
    """Whether it plays on standard input and output by itself, and not through the SDK."""
    nodes = _nodes(path)
    functions = [node.func for node in nodes if isinstance(node, ast.Call)]
    called = {getattr(node, "id", None) or getattr(node, "attr", None) for node in functions}
    reads_lines = called >= {"input", "loads"} or any(map(_is_own_stdin, nodes))
    return reads_lines and not any(_imports_sdk(node) for node in nodes)


def imported_neighbours(path: Path) -> set[Path]:
    """The files in its folder, and in packages there, that it imports directly or in turn."""
    found: set[Path] = set()
    unread = [path]
    while unread:
        files = set(_imported_files(unread.pop(), path.parent))
        unread.extend(files - found)
        found |= files
    return found - {path}


def _nodes(path: Path) -> list[ast.AST]:
    tree = syntax_tree(path)
    return list(ast.walk(tree)) if tree else []


def _imported_files(path: Path, folder: Path) -> Iterator[Path]:
    if path.suffix.lower() == ".py":
        modules = {name.partition(".")[0] for node in _nodes(path) for name in _import_names(node)}
        # A neighbour called random.py hides nothing.
        for module in modules - sys.stdlib_module_names:
            yield from (folder / module).rglob("*.py")
            yield from filter(Path.is_file, [folder / f"{module}.py"])
    elif path.suffix.lower() in _JAVASCRIPT:
        for module in _RELATIVE_MODULE.findall(readable_bytes(path).decode(errors="replace")):
            files = (path.parent / module, path.parent / f"{module}.js")
            yield from filter(Path.is_file, files)


def _import_names(node: ast.AST) -> list[str]:
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    return [node.module] if isinstance(node, ast.ImportFrom) and node.module else []


def _is_own_stdin(node: ast.AST) -> bool:
    """Not the `stdin` of a process that the bot starts."""
    match node:
        case ast.Name(id="stdin") | ast.Attribute(value=ast.Name(id="sys"), attr="stdin"):
            return True
    return False


def _imports_sdk(node: ast.AST) -> bool:
    return any(name.startswith("harary_clients") for name in _import_names(node))
