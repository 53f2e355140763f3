import asyncio
import sys

import psutil

from harary_clients import hosting
from harary_clients.engine_service import watchdog


async def test_only_a_search_that_overruns_stops_the_pulse(monkeypatch):
    monkeypatch.setattr(watchdog, "PULSE_SECONDS", 2**-10)
    monkeypatch.setattr(watchdog, "OVERRUN_SECONDS", 0)
    dog, pulses = watchdog.Watchdog(), []
    with dog.allowing(0):
        pass
    with dog.allowing(5 * watchdog.PULSE_SECONDS):
        await dog.watch(lambda: pulses.append(1))
    assert len(pulses) == 5 * watchdog.OVERRUN_FACTOR + 1


async def test_an_engine_whose_pulse_stops_is_started_again(monkeypatch, caplog, tmp_path):
    monkeypatch.setattr(hosting, "SILENT_SECONDS", 0.01)
    monkeypatch.setattr(hosting, "EXIT_SECONDS", 0.01)
    starts = tmp_path / "starts"
    starts.touch()
    hanging = (
        "import os, sys, time; print(os.getpid(), file=open(sys.argv[1], 'a'), flush=True);"
        "os.write(1, b'.'); time.sleep(600)"
    )
    command = [sys.executable, "-c", hanging, str(starts)]
    async with (
        hosting.local_server(engine=False) as server,
        hosting.supervised_engine(server, command),
        asyncio.timeout(120),
    ):
        while len(starts.read_text().split()) < 2:
            await asyncio.sleep(0.02)
    assert "The engine hung" in caplog.text
    assert not any(psutil.pid_exists(int(pid)) for pid in starts.read_text().split())
