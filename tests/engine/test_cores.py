import os

import pytest

from harary_clients.cli.shared.options import all_cores
from harary_engine.cores import usable_cores


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="there is no taskset here")
def test_a_process_that_is_held_to_one_core_uses_one_thread():
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(allowed)})
    try:
        assert usable_cores() == all_cores() == 1
    finally:
        os.sched_setaffinity(0, allowed)
