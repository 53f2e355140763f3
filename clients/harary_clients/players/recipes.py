"""How to build and run one submission: where its bot is, and in what language."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from harary_clients.players.bot_files import (
    MANIFEST_HINT,
    bot_files,
    entries,
    has_c_main,
    is_chore,
    likeliest,
    only_bot,
    why_no_bot,
    wrong_signature,
)
from harary_clients.players.handins import files_in
from harary_clients.players.shell import shell_line, split_command
from harary_clients.players.sources import (
    C_HEADERS,
    C_SOURCES,
    GOMOCUP_PREFIX,
    MAKEFILES,
    MANIFEST,
    OTHER_LANGUAGES,
    has_gomocup_name,
    imported_neighbours,
    is_code,
    source_bytes,
    speaks_gomocup,
)
from harary_clients.players.spec import (
    HOST,
    Kind,
    PlayerSpec,
    command_player,
    file_player,
)
from harary_clients.system.settings_files import SettingsFile
from harary_engine import HararyError

LIKELY_ENTRIES = (".py", ".ipynb", ".java", ".rar", ".7z", *C_SOURCES, *OTHER_LANGUAGES)
# What was built on the author's machine is built again.
_MAKE = "make -B"
# Windows needs the suffix, and no other system minds it.
_COMPILED = "./bot.exe"
_PYTHONS = ("python", "python3", "py")
_LIBRARIES = ("venv", "env", "node_modules", "site-packages", "CMakeFiles")
_INCLUDED = re.compile(rb'#\s*include\s*"(?:[^"\n]*/)?([^"/\n]+)"')


def recipe(folder: Path) -> PlayerSpec:
    """The player that `folder` holds, or its problem. It has a name only from a manifest.

    Its command names files from its `home`, so that it runs in any copy of the folder.
    """
    settings: dict[str, str] = {}
    try:
        start = _starting_point(folder)
        settings = _read_manifest(start) if start.name.lower() == MANIFEST else {}
        spec = _starting_at(start, settings, folder)
    except HararyError as error:
        spec = PlayerSpec("program", "", problem=str(error))
    return replace(spec, name=settings.get("name", ""))


def _starting_at(start: Path, settings: dict[str, str], folder: Path) -> PlayerSpec:
    if "run" in settings:
        spec = _run_in(start.parent, split_command(settings["run"]))
    elif start.name.lower() != MANIFEST:
        spec = _from_file(start, folder)
    elif "build" in settings:
        # The bot is a file that is there already, or else what the build makes.
        files = [path for path in _bots(start.parent) if not has_c_main(path)]
        spec = _from_file(only_bot(files, folder), folder) if files else _built(start.parent, "")
    else:
        start = _starting_point(start.parent, without=start)
        spec = _from_file(start, folder)
    home = start.parent.relative_to(folder).as_posix()
    return replace(spec, build=settings.get("build", spec.build), home=home)


def named_file(folder: Path, names: Sequence[str]) -> Path | None:
    return next((path for path in entries(folder) if path.name.lower() in names), None)


def _starting_point(folder: Path, without: Path | None = None) -> Path:
    """The manifest, Makefile or bot that is nearest to the top."""
    for level in _levels(folder):
        if files := [path for place in level for path in _offers(place, without)]:
            return only_bot(files, folder)
    files = [path for level in _levels(folder) for place in level for path in _files(place)]
    helpers = {helper for path in files for helper in imported_neighbours(path)}
    files = [path for path in files if path not in helpers and not is_chore(path)]
    likely = likeliest([path for path in files if path.suffix.lower() in LIKELY_ENTRIES])
    if len(likely) == 1 and likely[0].suffix == ".py" and not wrong_signature(likely[0]):
        # Loading it finds a bot of any name, or says that there is none.
        return likely[0]
    if likely:
        raise HararyError(why_no_bot(likely[0]))
    raise HararyError(f"no file in it defines move(state) or can run; {MANIFEST_HINT}")


def _levels(folder: Path) -> Iterator[list[Path]]:
    level = [folder]
    while level:
        yield level
        level = [path for place in level for path in entries(place) if _may_hold_a_bot(path)]


def _may_hold_a_bot(path: Path) -> bool:
    is_library = path.name in _LIBRARIES
    return path.is_dir() and not (path.is_symlink() or is_library or path.name in ("test", "tests"))


def _files(folder: Path) -> list[Path]:
    return [path for path in entries(folder) if path.is_file()]


def _bots(folder: Path) -> list[Path]:
    return likeliest(bot_files(_files(folder)))


def _offers(folder: Path, without: Path | None) -> list[Path]:
    if (manifest := named_file(folder, [MANIFEST])) and manifest != without:
        return [manifest]
    bots = _bots(folder)
    makefile = named_file(folder, MAKEFILES)
    if makefile and _makes_the_bot(makefile, bots):
        return [makefile]
    # Beside its source, a compiled program is the author's build of it.
    sources = [path for path in bot_files(_files(folder)) if has_c_main(path)]
    is_compiled = all(has_c_main(path) or path.suffix.lower() in ("", ".exe") for path in bots)
    return likeliest(sources) if sources and is_compiled else bots


def _makes_the_bot(makefile: Path, bots: list[Path]) -> bool:
    """A Makefile beside a Python bot is for its tests."""
    if GOMOCUP_PREFIX.encode() in source_bytes(makefile):
        return True
    if any(file_player(path).kind == "python" for path in bots):
        return False
    compiled = (*C_SOURCES, *OTHER_LANGUAGES)
    return any(path.suffix.lower() in compiled for path in files_in(makefile.parent))


def _from_file(file: Path, folder: Path) -> PlayerSpec:
    if file.name.lower() in MAKEFILES:
        spec = _built(file.parent, _MAKE)
        names_engine = GOMOCUP_PREFIX.encode() in source_bytes(file)
        return replace(spec, kind="gomocup") if names_engine else spec
    if has_c_main(file):
        spec = _built(file.parent, _compiler_line(file, folder))
        kind: Kind = "gomocup" if has_gomocup_name(file) else spec.kind
        return replace(spec, kind=kind, command=(_COMPILED,))
    return _run_in(file.parent, [file.name])


def _built(folder: Path, build: str) -> PlayerSpec:
    is_gomocup = speaks_gomocup(path for path in files_in(folder) if path.suffix and is_code(path))
    return PlayerSpec("gomocup" if is_gomocup else "program", "", build=build)


def _compiler_line(main: Path, folder: Path) -> str:
    """It compiles `main` with every source that is no program, test or part of another."""

    def from_main(path: Path) -> str:
        return f"./{Path(os.path.relpath(path, main.parent)).as_posix()}"

    files = [path for level in _levels(folder) for place in level for path in _files(place)]
    sources = [path for path in files if path.suffix.lower() in C_SOURCES and not is_chore(path)]
    included = {name for path in sources for name in _INCLUDED.findall(source_bytes(path))}
    parts = [p for p in sources if not has_c_main(p) and os.fsencode(p.name) not in included]
    headers = sorted({path.parent for path in files if path.suffix.lower() in C_HEADERS})
    is_c = all(path.suffix == ".c" for path in [main, *parts])
    return shell_line(
        [
            *(["cc"] if is_c else ["c++", "-std=c++20"]),
            *("-O2", "-pthread", "-o", _COMPILED),
            *(f"-I{from_main(path)}" for path in headers),
            *map(from_main, [main, *parts]),
            "-lm",
        ]
    )


def _read_manifest(path: Path) -> dict[str, str]:
    try:
        manifest = SettingsFile(path, ("name", "build", "run"))
        for key, value in manifest.values.items():
            if not isinstance(value, str):
                raise manifest.error(key, f'{key} must be text, as in {key} = "..."')
    except HararyError as error:
        # Its folder may be a temporary one.
        raise HararyError(str(error).replace(str(path), path.name)) from None
    return {key: value for key, value in manifest.values.items() if value.strip()}


def _run_in(folder: Path, words: list[str]) -> PlayerSpec:
    if len(words) == 2 and words[0] in _PYTHONS and words[1].endswith(".py"):
        # The organiser's machine may have no such command, or one without the SDK.
        del words[0]
    file = folder / words[0]
    if len(words) > 1 or not (os.path.isfile(file) or file.suffix):  # noqa: PTH113
        return command_player(words, folder)
    return with_relative_command(file_player(file), words[0])


def with_relative_command(spec: PlayerSpec, file: str) -> PlayerSpec:
    """For a player whose command ends with its file."""
    relative = file if spec.command[: len(HOST)] == HOST else f"./{file}"
    return replace(spec, command=(*spec.command[:-1], relative))
