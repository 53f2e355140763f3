"""What a Python file is and what it imports, learnt without running it."""

import ast
import warnings
from collections.abc import Iterator
from pathlib import Path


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
        for module in _imported_modules(unread.pop()):
            package = path.parent / module
            files = {*package.rglob("*.py"), *filter(Path.is_file, [package.with_suffix(".py")])}
            unread.extend(files - found)
            found |= files
    return found - {path}


def _nodes(path: Path) -> list[ast.AST]:
    tree = syntax_tree(path)
    return list(ast.walk(tree)) if tree else []


def _imported_modules(path: Path) -> Iterator[str]:
    for node in _nodes(path):
        yield from (name.partition(".")[0] for name in _import_names(node))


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
