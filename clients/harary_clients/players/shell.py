"""A command as this system's shell would have it typed."""

import shlex
import subprocess
import sys
from collections.abc import Sequence

from harary_engine.errors import HararyError, quoted


def split_command(text: str) -> list[str]:
    try:
        if sys.platform == "win32":
            return [word.strip('"') for word in shlex.split(text, posix=False)]
        return shlex.split(text)
    except ValueError:
        raise HararyError(f"the command {quoted(text)} has an unclosed quotation mark") from None


def shell_line(words: Sequence[str]) -> str:
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
