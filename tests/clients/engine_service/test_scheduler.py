import asyncio
import threading

import pytest

from harary_clients.engine_service.scheduler import FAIR_SEARCH, Scheduler

LONG = 600.0


class Search:
    """Thinks until it is stopped or let go, and tells how long it was given."""

    def __init__(self):
        self.began, self.let_go = threading.Event(), threading.Event()

    def __call__(self, engine, seconds, stop):
        self.began.set()
        while not stop.is_set() and not self.let_go.wait(0.002):
            pass
        return seconds


def allowance(engine, seconds, stop):
    return seconds


async def test_a_lone_search_gets_its_time_unless_the_clock_has_less():
    scheduler = Scheduler(["engine"])
    assert await scheduler.run(allowance, LONG, due=1) == LONG
    assert await scheduler.run(allowance, LONG, due=1, latest=100) == pytest.approx(100, abs=10)


async def test_a_queue_shares_the_time_that_there_is():
    scheduler, first = Scheduler(["engine"]), Search()
    running = asyncio.create_task(scheduler.run(first, LONG, due=LONG))
    queue = [asyncio.create_task(scheduler.run(allowance, LONG, due=LONG)) for _ in range(10)]
    await asyncio.sleep(0)
    first.let_go.set()
    shares = await asyncio.gather(*queue)
    await running
    assert shares[0] == pytest.approx(LONG / 10, rel=0.05)
    assert shares[0] < shares[-1] < LONG


async def test_an_urgent_search_cuts_a_long_one_short_and_jumps_the_queue():
    scheduler, order = Scheduler(["engine"]), []
    await asyncio.gather(
        scheduler.run(Search(), LONG, due=LONG),
        scheduler.run(lambda *_: order.append("patient"), LONG, due=LONG),
        scheduler.run(lambda *_: order.append("urgent"), LONG, due=0.01),
    )
    assert order == ["urgent", "patient"]


async def test_unwanted_searches_are_stopped_or_never_begun():
    scheduler, running, waiting = Scheduler(["engine"]), Search(), Search()
    tasks = [asyncio.create_task(scheduler.run(s, LONG, due=LONG)) for s in (running, waiting)]
    await asyncio.to_thread(running.began.wait)
    for task in tasks:
        task.cancel()
    assert await scheduler.run(lambda engine, *_: engine, LONG, due=LONG) == "engine"
    assert not waiting.began.is_set()


async def test_one_owners_flood_takes_one_worker_and_shortens_only_its_own_searches():
    scheduler, stuck = Scheduler(["one", "other"]), threading.Event()
    searches = [lambda *_: stuck.wait()] + [allowance] * 50
    flood = [asyncio.create_task(scheduler.run(s, LONG, due=LONG, owner="ada")) for s in searches]
    await asyncio.sleep(0)
    try:
        assert await scheduler.run(allowance, LONG, due=LONG, owner="bob") == LONG
    finally:
        stuck.set()
    assert (await asyncio.gather(*flood))[1] == pytest.approx(LONG / 50, rel=0.1)


async def test_tight_clocks_go_ahead_only_once_and_leave_others_a_fair_search():
    scheduler, order = Scheduler(["worker"]), []

    def run(owner, due):
        return scheduler.run(lambda _, s, __: order.append(owner) or s, LONG, due, owner=owner)

    *_, share = await asyncio.gather(*(run(n, 0) for n in ["ada", "cy"] * 5), run("bob", LONG))
    assert order.index("bob") == 2
    assert share == FAIR_SEARCH


async def test_owners_whose_searches_stop_late_leave_a_worker_for_the_rest():
    scheduler, stuck, second = Scheduler(["one", "other"]), threading.Event(), Search()
    slow = []
    for owner, search in (("ada", lambda *_: stuck.wait()), ("cy", second)):
        scheduler.mark_slow(owner)
        slow.append(asyncio.create_task(scheduler.run(search, LONG, due=LONG, owner=owner)))
    await asyncio.sleep(0)
    try:
        assert await scheduler.run(allowance, LONG, due=LONG, owner="bob") == LONG
        assert not second.began.is_set()
    finally:
        stuck.set()
        second.let_go.set()
    await asyncio.gather(*slow)


async def test_a_failed_search_gives_its_engine_back():
    scheduler = Scheduler(["engine"])
    with pytest.raises(ZeroDivisionError):
        await scheduler.run(lambda *_: 1 / 0, 1, due=1)
    assert await scheduler.run(allowance, 1, due=1) == 1
