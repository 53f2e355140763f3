"""`harary ladder` in a process of its own, which ends as by `kill -9`."""

import subprocess
from contextlib import contextmanager

from tests.support.command import HARARY


@contextmanager
def harary_ladder(file, server):
    command = [*HARARY, "ladder", file, "--url", server.url, "--secret", server.teacher_secret]
    with subprocess.Popen(command) as process:
        try:
            yield process
        finally:
            process.kill()
