"""What a source file is and what it imports, learnt without running it."""

import ast
import re
import sys
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path

MANIFEST = "bot.toml"
RESULTS_MARKER = "tournament.json"
MAKEFILES = ("gnumakefile", "makefile")
GOMOCUP_PREFIX = "pbrain-"
JAVASCRIPT = (".js", ".mjs")
C_SOURCES = (".c", ".cc", ".cpp", ".cxx")
C_HEADERS = (".h", ".hh", ".hpp")
OTHER_LANGUAGES = (".cs", ".go", ".hs", ".kt", ".rb", ".rs")
_CODE = (".py", ".java", ".jar", ".sh", ".exe", *JAVASCRIPT, *C_SOURCES, *C_HEADERS)
# A script, and the programs of Linux and macOS. Zips and USB sticks spoil the permission to run.
_PROGRAM_MARKS = (b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")
# Parsing takes a hundred times a file's size in memory, and a larger file is a table.
_MOST_SOURCE_BYTES = 2 << 20
_GOMOCUP_COMMAND = re.compile(rb"""["'^](START|BEGIN|TURN)\b""", re.IGNORECASE)
_JSON_FIELD = re.compile(rb"""["']legal\\?["']|your_turn""")
_RELATIVE_MODULE = re.compile(r"""["']\./((?:[\w-]{1,99}/){0,9}\w[\w.-]{0,99})["']""")


def readable_bytes(path: Path, most: int) -> bytes:
    """Nothing for a file that cannot be read, which fails later and for its author alone."""
    try:
        with path.open("rb") as file:
            return file.read(most)
    except OSError:
        return b""


def source_bytes(path: Path) -> bytes:
    return readable_bytes(path, _MOST_SOURCE_BYTES)


def syntax_tree(path: Path) -> ast.Module | None:
    """None for a file that Python cannot read."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source_bytes(path))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def is_program(path: Path) -> bool:
    """Whether it begins as a script or a compiled program does."""
    return path.is_file() and readable_bytes(path, 4).startswith(_PROGRAM_MARKS)


def is_code(path: Path) -> bool:
    """Whether it is part of a program, or says how to build or run one."""
    if path.suffix:
        return path.suffix.lower() in (*_CODE, *OTHER_LANGUAGES) or path.name.lower() == MANIFEST
    return path.name.lower() in MAKEFILES or is_program(path)


def has_gomocup_name(path: Path) -> bool:
    return path.name.lower().startswith(GOMOCUP_PREFIX)


def speaks_gomocup(files: Iterable[Path]) -> bool:
    """Whether the sources hold Gomocup's commands as strings, and no field of our own lines."""
    text = b"\n".join(map(source_bytes, files))
    commands = {command.upper() for command in _GOMOCUP_COMMAND.findall(text)}
    return len(commands) == 3 and not _JSON_FIELD.search(text)


def is_script(path: Path) -> bool:
    """Whether it plays on standard input and output by itself, and not through the SDK."""
    own = _nodes(path)
    if any(map(_imports_sdk, own)):
        return False
    if _reads_input(own, {"input", "loads"}):
        return True
    if any(map(_is_function_of_state, own)) and not has_gomocup_name(path):
        return False
    neighbours = imported_neighbours(path)
    nodes = [*own, *(node for neighbour in neighbours for node in _nodes(neighbour))]
    if has_gomocup_name(path) or speaks_gomocup([path, *neighbours]):
        return _reads_input(nodes, {"input"})
    return path.stem == "main" and _reads_input(nodes, {"input", "loads"})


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
    elif path.suffix.lower() in JAVASCRIPT:
        for module in _RELATIVE_MODULE.findall(source_bytes(path).decode(errors="replace")):
            files = (path.parent / module, path.parent / f"{module}.js")
            yield from filter(Path.is_file, files)


def _import_names(node: ast.AST) -> list[str]:
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    return [node.module] if isinstance(node, ast.ImportFrom) and node.module else []


def _reads_input(nodes: list[ast.AST], calls: set[str]) -> bool:
    """Whether the code reads `sys.stdin`, or makes all of `calls`."""
    functions = [node.func for node in nodes if isinstance(node, ast.Call)]
    called = {getattr(node, "id", None) or getattr(node, "attr", None) for node in functions}
    return called >= calls or any(map(_is_own_stdin, nodes))


def _is_function_of_state(node: ast.AST) -> bool:
    if not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) or node.name != "move":
        return False
    return [argument.arg for argument in node.args.args][-1:] == ["state"]


def _is_own_stdin(node: ast.AST) -> bool:
    """Not the `stdin` of a process that the bot starts."""
    match node:
        case ast.Name(id="stdin") | ast.Attribute(value=ast.Name(id="sys"), attr="stdin"):
            return True
    return False


def _imports_sdk(node: ast.AST) -> bool:
    return any(name.startswith("harary_clients") for name in _import_names(node))
