from harary_clients.engine_service import watchdog


async def test_only_a_search_that_overruns_stops_the_heartbeat(monkeypatch):
    monkeypatch.setattr(watchdog, "HEARTBEAT_SECONDS", 2**-10)
    monkeypatch.setattr(watchdog, "OVERRUN_SECONDS", 0)
    dog, heartbeats = watchdog.Watchdog(), []
    with dog.allowing(0):
        pass
    with dog.allowing(5 * watchdog.HEARTBEAT_SECONDS):
        await dog.watch(lambda: heartbeats.append(1))
    assert len(heartbeats) == 5 * watchdog.OVERRUN_FACTOR + 1
