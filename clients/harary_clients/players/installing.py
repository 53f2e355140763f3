"""Giving a submission's folder a working copy, so that neither a build nor a game changes it."""

import asyncio
import shutil
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from harary_clients.players.faults import PlayerError
from harary_clients.players.logs import Log
from harary_clients.players.process import Process
from harary_clients.players.spec import PlayerSpec, is_file

BUILD_SECONDS = 300
IGNORED_NAMES = (".git", ".venv", ".DS_Store", "__pycache__", "__MACOSX", "Thumbs.db")


async def installed(spec: PlayerSpec, copies: ExitStack, log: Log) -> PlayerSpec:
    """`spec` as it runs: for a folder, in a built copy that lasts until `copies` is closed."""
    if spec.problem:
        raise PlayerError("no_start", spec.problem)
    if not (spec.path and spec.folder and spec.path.is_dir()):
        return _located(spec)
    scratch = copies.enter_context(TemporaryDirectory(prefix="harary-", ignore_cleanup_errors=True))
    copy = Path(scratch, spec.folder.name)
    try:
        shutil.copytree(
            spec.folder, copy, symlinks=True, ignore=shutil.ignore_patterns(*IGNORED_NAMES)
        )
    except OSError as error:
        raise PlayerError("no_start", f"cannot copy {spec.path}: {error}") from None
    if spec.build:
        await _build(spec.build, copy, log)
    return _located(replace(spec, folder=copy))


def _located(spec: PlayerSpec) -> PlayerSpec:
    """With the whole path of a program in its folder, where Windows would not look for it."""
    if not spec.folder:
        return spec
    program, *arguments = spec.command
    file = str(spec.folder / program)
    program = file if is_file(file) else shutil.which(file) or program
    return replace(spec, command=(program, *arguments))


async def _build(command: str, folder: Path, log: Log) -> None:
    process = await Process.start(f"({command.strip()}) 1>&2", folder, log)
    process.close_input()
    try:
        with suppress(PlayerError):
            await asyncio.wait_for(process.read_line(), BUILD_SECONDS)
    except TimeoutError:
        raise PlayerError("no_start", f"its build took over {BUILD_SECONDS} s") from None
    finally:
        await process.stop()
    if process.exit_status:
        message = f"its build, {command!r}, failed with status {process.exit_status}"
        raise PlayerError("no_start", message, process.stderr_tail)
