"""The sandbox on Linux: bubblewrap's namespaces, with the kernel's limits set by prlimit."""

import os
import shutil
import site
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from harary_clients.players.archives import MEGABYTE
from harary_clients.players.process import Launch
from harary_clients.players.sandbox.base import (
    ENVIRONMENT,
    MOST_THREADS,
    NOBODY,
    ORIGINAL,
    SHARED_MEMORY_MB,
    Caps,
    Sandbox,
)
from harary_engine import HararyError

_SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64")
_SETTINGS = ("alternatives", "ld.so.cache", "java*")
_PARTS_OF_A_RUNTIME = ("bin", "conf", "lib", "lib64", "pyvenv.cfg")
_SEARCH_PATH = ("/usr/local/bin", "/usr/bin", "/bin")
_NAMESPACES = ("--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts")
# Threads are counted for each user namespace, so every sandbox has its own, and can make no more.
_OWN_USERS = ("--unshare-user", "--disable-userns")
_MOST_OPEN_FILES = 1024


class Bubblewrap(Sandbox):
    python = sys.executable

    def __init__(self, packages: Mapping[Path, Path], memory_mb: int | None) -> None:
        super().__init__(packages, memory_mb)
        program = shutil.which("bwrap") if sys.platform == "linux" else None
        if not program:
            fix = "install bubblewrap, or name" if sys.platform == "linux" else "name"
            raise HararyError(f'there is no sandbox here; {fix} --container "ENGINE IMAGE"')
        self._program = program
        runtimes = _runtimes()
        libraries = [Path(site.getusersitepackages())] * bool(site.ENABLE_USER_SITE)
        parts = [runtime / part for runtime in runtimes for part in _PARTS_OF_A_RUNTIME]
        settings = [path for pattern in _SETTINGS for path in Path("/etc").glob(pattern)]
        shown = {path: path for path in [*settings, *parts, *libraries, Path(program)]}
        outside = {path: path for path in shown if path.exists() and not _is_of_system(path)}
        self._mounts = [*_system_mounts(), *_mounts({**outside, **packages})]
        importable = dict.fromkeys([*(path.parent for path in packages), *libraries])
        self._environment = ENVIRONMENT | {
            "PATH": ":".join([*(str(runtime / "bin") for runtime in runtimes), *_SEARCH_PATH]),
            "PYTHONPATH": ":".join(map(str, importable)),
        }

    def _confine(self, arguments: Sequence[str], folder: Path, caps: Caps) -> Launch:
        outer: Sequence[str] = _OWN_USERS
        inner: Sequence[str] = ()
        if os.geteuid() == 0:
            # No limit on threads binds root, even in a user namespace. So root only mounts the
            # folders, which may be closed to others, and then becomes nobody.
            outer = ("--cap-drop", "ALL", "--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID")
            inner = (
                *("setpriv", "--reuid", NOBODY, "--regid", NOBODY, "--clear-groups"),
                *("--inh-caps=-all", self._program, *_OWN_USERS, "--dev-bind", "/", "/"),
            )
        memory = [f"--data={caps.memory_mb * MEGABYTE}"] if caps.memory_mb else []
        command = (
            *(self._program, *_NAMESPACES, *outer, "--new-session", "--die-with-parent"),
            *("--proc", "/proc", "--dev", "/dev"),
            *_disk("/dev/shm", SHARED_MEMORY_MB * MEGABYTE),
            *_disk("/tmp", caps.disk_bytes),
            *self._mounts,
            *("--ro-bind", str(folder), ORIGINAL),
            *("--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/"),
            *inner,
            *("prlimit", f"--nproc={MOST_THREADS}", f"--nofile={_MOST_OPEN_FILES}", "--core=0"),
            *(f"--fsize={caps.disk_bytes}", *memory),
            *("sh", *arguments),
        )
        # bubblewrap's own environment can be read from inside, so it gets no more than the bot.
        return Launch(command, environment=self._environment)


def _runtimes() -> list[Path]:
    """Where this Python is installed, and any Java and Node."""
    programs = filter(None, map(shutil.which, ("java", "node")))
    homes = [Path(program).resolve().parent.parent for program in programs]
    pythons = [Path(sys.prefix), Path(sys.base_prefix), Path(sys.executable).resolve().parents[1]]
    # A virtual environment may reach its Python through a link elsewhere.
    if Path(sys.executable).is_symlink():
        link = Path(sys.executable).parent / Path(sys.executable).readlink()
        pythons.append(link.parents[1])
    return list(dict.fromkeys([*pythons, *homes]))


def _is_of_system(path: Path) -> bool:
    return any(map(path.is_relative_to, _SYSTEM))


def _system_mounts() -> Iterator[str]:
    for path in map(Path, _SYSTEM):
        if path.is_symlink():
            yield from ("--symlink", str(path.readlink()), str(path))
        elif path.exists():
            yield from ("--ro-bind", str(path), str(path))


def _mounts(shown: Mapping[Path, Path]) -> Iterator[str]:
    # bubblewrap would make the folders on the way for their owner only.
    parents = {parent for place in shown for parent in place.parents[:-1]}
    for parent in sorted(parents):
        if not _is_of_system(parent):
            yield from ("--dir", str(parent))
    for place, source in shown.items():
        yield from ("--ro-bind", str(source), str(place))


def _disk(place: str, size: int) -> tuple[str, ...]:
    return "--perms", "1777", "--size", str(size), "--tmpfs", place
