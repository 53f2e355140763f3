import json
import os

import pytest

from tests.support.command import run_harary


@pytest.mark.skipif(
    not os.environ.get("HARARY_TEST_BENCH"), reason="it takes half a minute; set HARARY_TEST_BENCH"
)
def test_the_bench_keeps_its_json_fields():
    finished = run_harary("bench", "--json")
    assert finished.returncode == 0, finished.stderr
    figures = json.loads(finished.stdout)
    assert set(figures) >= {"searches", "nodes", "jit_speedup", "start_up_seconds", "memory_mb"}
    fields = {"game", "nodes", "nodes_per_second", "all_nodes_per_second"}
    assert set(figures["searches"][0]) >= fields
