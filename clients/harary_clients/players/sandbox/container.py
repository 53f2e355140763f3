"""The sandbox of a container engine that takes Docker's options, as Podman does too."""

import secrets
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path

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
from harary_clients.players.shell import split_command
from harary_engine import HararyError
from harary_engine.errors import quoted

_PACKAGES = "/harary"


class Container(Sandbox):
    python = "python3"

    def __init__(self, text: str, packages: Mapping[Path, Path], memory_mb: int | None) -> None:
        """`text` is the engine's command, and then the image."""
        super().__init__(packages, memory_mb)
        words = split_command(text)
        if len(words) < 2:
            raise HararyError('name an engine and an image, as in --container "podman course"')
        *self._engine, self._image = words
        if not shutil.which(words[0]):
            raise HararyError(f"there is no container engine {quoted(words[0])}; install it")

    def _confine(self, arguments: Sequence[str], folder: Path, caps: Caps) -> Launch:
        name = f"harary-{secrets.token_hex(8)}"
        shown = {f"{_PACKAGES}/{place.name}": path for place, path in self._packages.items()}
        memory = [f"--{cap}={caps.memory_mb}m" for cap in ("memory", "memory-swap")]
        environment = ENVIRONMENT | {"PYTHONPATH": _PACKAGES}
        command = (
            *(*self._engine, "run", "--rm", "--interactive", f"--name={name}", "--pull=never"),
            *("--network=none", "--read-only", "--log-driver=none", f"--user={NOBODY}:{NOBODY}"),
            *("--cap-drop=ALL", "--security-opt=no-new-privileges", f"--pids-limit={MOST_THREADS}"),
            *(memory if caps.memory_mb else []),
            f"--tmpfs=/tmp:rw,exec,mode=1777,size={caps.disk_bytes}",
            f"--shm-size={SHARED_MEMORY_MB}m",
            *(
                f"--volume={path}:{place}:ro"
                for place, path in (shown | {ORIGINAL: folder}).items()
            ),
            *(f"--env={key}={value}" for key, value in environment.items()),
            *("--entrypoint=sh", self._image, *arguments),
        )
        return Launch(command, removal=(*self._engine, "rm", "--force", name))
