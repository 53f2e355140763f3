import json
import os
import socket
import subprocess
import sys

import pytest

from harary_clients.system import cluster
from harary_engine import HararyError
from tests.support.cluster import LOOPBACK, kill_a_worker, loopback_cluster
from tests.support.command import HARARY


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


def test_a_batch_survives_a_worker_killed_midway(workers, tmp_path):
    hard = ["mnk:board=9x9,k=5"] * 8
    towers = [f"hanoi:disks={disks}" for disks in range(1, 9)]
    (tmp_path / "batch").write_text("\n".join([*hard, "no-such-game", *towers]))
    flags = ["--batch", tmp_path / "batch", "--scheduler", workers.scheduler_address]
    command = [*HARARY, "solve", *flags, "--time", "0.3", "--memory", "16"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        lines = [process.stdout.readline()]
        kill_a_worker(workers)
        lines += process.stdout
    records = [json.loads(line) for line in lines]
    assert [record["result"] for record in records[:8]] == ["unknown"] * 8
    assert records[8]["line"] == 9
    assert [record["length"] for record in records[9:]] == [2**disks - 1 for disks in range(1, 9)]


def test_a_scheduler_that_goes_away_is_named(capsys):
    with loopback_cluster(workers=0) as empty:

        def batches():
            yield [1]
            empty.close()

        with (
            pytest.raises(HararyError, match="went away"),
            cluster.open_cluster(empty.scheduler_address) as connected,
        ):
            list(connected.map(sum, batches()))
    assert "Waiting for a worker" in capsys.readouterr().err
