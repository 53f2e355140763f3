"""A small process that ends the players if whoever started them dies, even by `kill -9`.

It reads `+PID` and `-PID` lines from a pipe. The pipe closes when its writer dies in any way,
which works on every operating system.
"""

import atexit
import os
import signal
import subprocess
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from typing import Any

import psutil

_EXIT_SECONDS = 2.0
OWN_GROUP: dict[str, Any] = {"process_group": 0}
"""Options for `Popen` that keep Ctrl-C from a child, and let its descendants die with it."""
if sys.platform == "win32":
    OWN_GROUP = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}


def guard(pid: int) -> None:
    _tell(f"+{pid}\n")


def release(pid: int) -> None:
    _tell(f"-{pid}\n")


def descendants(process: psutil.Process) -> list[psutil.Process]:
    try:
        return process.children(recursive=True)
    except psutil.Error:
        return []


def kill_families(processes: Iterable[psutil.Process]) -> None:
    """Kill each process, its descendants, and the process group that it leads."""
    for process in processes:
        for member in [process, *descendants(process)]:
            # A group outlives its leader, whose number stays reserved for as long as it does.
            is_reused = not member.is_running() and psutil.pid_exists(member.pid)
            if sys.platform != "win32" and not is_reused:
                with suppress(OSError):
                    os.killpg(member.pid, signal.SIGKILL)
            with suppress(psutil.Error):
                member.kill()


@cache
def start_reaper() -> subprocess.Popen[bytes]:
    reaper = subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        bufsize=0,
        **OWN_GROUP,
    )
    atexit.register(_dismiss, reaper)
    return reaper


def _dismiss(reaper: subprocess.Popen[bytes]) -> None:
    """Close its input and wait, so that after a normal exit not even the reaper is left."""
    with suppress(subprocess.TimeoutExpired):
        reaper.communicate(timeout=_EXIT_SECONDS)


def _tell(line: str) -> None:
    pipe = start_reaper().stdin
    assert pipe is not None
    # Without its reaper, the parent still ends the players in every way but its own death.
    with suppress(OSError):
        pipe.write(line.encode())


def _keep_watch() -> None:
    guarded: dict[int, psutil.Process] = {}
    for line in sys.stdin:
        pid = int(line[1:])
        if line.startswith("-"):
            guarded.pop(pid, None)
        else:
            with suppress(psutil.Error):
                guarded[pid] = psutil.Process(pid)
    kill_families(guarded.values())


if __name__ == "__main__":
    _keep_watch()
