"""`harary serve` in a process of its own."""

import re
import subprocess
from contextlib import contextmanager

from tests.support.command import HARARY


class Served:
    """What the command printed, and its process."""

    def __init__(self, process):
        self.process, self.banner = process, ""
        while "Ctrl-C" not in self.banner:
            line = process.stdout.readline()
            assert line, f"the server ended before it was ready: {self.banner}"
            self.banner += line
        self.page_url = self._find("Serving at")
        self.url = self._find("Bots:")
        self.teacher_secret = self._find("Teacher's secret:")
        self.engine_secret = self._find("Engine's secret:")
        self.port = int(re.search(r":(\d+)/", self.url)[1])

    def _find(self, label):
        return re.search(rf"{label} +(\S+)", self.banner)[1]

    def kill(self):
        self.process.kill()
        self.process.wait()


@contextmanager
def harary_serve(database, *arguments, port=0, engine=False, **options):
    command = [*HARARY, "serve", "--db", database, "--port", port, *arguments]
    command.append("--engine" if engine else "--no-engine")
    with subprocess.Popen(
        list(map(str, command)), stdout=subprocess.PIPE, encoding="utf-8", **options
    ) as process:
        try:
            yield Served(process)
        finally:
            process.terminate()
