"""A real Dask cluster that listens and connects only on the loopback address."""

import os
import signal
from contextlib import contextmanager

import pytest

LOOPBACK = "127.0.0.1"


@contextmanager
def loopback_cluster(workers=2):
    """Yields a `LocalCluster` of one-thread worker processes; see its `scheduler_address`."""
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        processes=True,
        protocol="tcp://",
        host=LOOPBACK,
        scheduler_port=0,
        dashboard_address=f"{LOOPBACK}:0",
        worker_dashboard_address=f"{LOOPBACK}:0",
        memory_limit=None,
    ) as cluster:
        yield cluster


def kill_a_worker(cluster):
    """End one worker without warning, a busy one if there is any. Its nanny starts another."""
    busy = {state.address for state in cluster.scheduler.workers.values() if state.processing}
    nanny = max(cluster.workers.values(), key=lambda nanny: nanny.worker_address in busy)
    os.kill(nanny.pid, getattr(signal, "SIGKILL", signal.SIGTERM))
