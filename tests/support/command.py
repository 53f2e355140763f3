"""Running the `harary` command as a user does."""

import subprocess
import sys

HARARY = [sys.executable, "-P", "-m", "harary_clients"]


def run_harary(*arguments, timeout=240, **options):
    command = [*HARARY, *map(str, arguments)]
    return subprocess.run(
        command, capture_output=True, encoding="utf-8", timeout=timeout, **options
    )


def assert_one_line_mistake(finished, *phrases):
    assert finished.returncode == 2, finished.stderr
    assert len(finished.stderr.splitlines()) == 1, finished.stderr
    for phrase in phrases:
        assert phrase in finished.stderr
