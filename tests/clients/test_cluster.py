import os
import socket
import sys

import pytest

from harary_clients import cluster
from harary_engine import HararyError
from tests.support.cluster import LOOPBACK, loopback_cluster


@pytest.fixture(scope="module")
def workers():
    with loopback_cluster() as running:
        yield running


def test_equal_batches_are_each_run_and_answers_keep_their_order(workers):
    with cluster.open_cluster(workers.scheduler_address) as connected:
        assert list(connected.map(sum, ([n, 1] for n in range(12)))) == list(range(1, 13))
        assert len(set(connected.map(os.urandom, [16] * 3))) == 3


def test_missing_dask_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(HararyError, match="dask extra"), cluster.open_cluster(f"{LOOPBACK}:1"):
        pass


def test_an_address_without_a_scheduler_is_a_mistake(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as unused:
        unused.bind((LOOPBACK, 0))
        address = f"tcp://{LOOPBACK}:{unused.getsockname()[1]}"
        with pytest.raises(HararyError, match="no Dask scheduler"), cluster.open_cluster(address):
            pass
