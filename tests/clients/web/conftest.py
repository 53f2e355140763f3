from contextlib import AsyncExitStack

import pytest_asyncio

from tests.support.browser import chromium, serving_the_page, visiting
from tests.support.wire import Wire


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    async with chromium() as browser:
        yield browser


@pytest_asyncio.fixture(loop_scope="module")
async def server():
    async with serving_the_page() as server:
        yield server


@pytest_asyncio.fixture(loop_scope="module")
async def visit(browser, server):
    async with AsyncExitStack() as stack:

        async def visit(name=None, *, address=server.page_url, **options):
            return await stack.enter_async_context(visiting(browser, address, name, **options))

        yield visit


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def ada(browser, server):
    """Loading the page costs a second or two, so a module with a single server shares a player."""
    async with visiting(browser, server.page_url, "Ada") as visitor:
        yield visitor


@pytest_asyncio.fixture(loop_scope="module")
async def seat(wire, server):
    """Starts a practice match for those named, as a teacher would, and shows it to a visitor."""
    teacher = await wire(secret=server.teacher_secret)

    async def seat(visitor, game, *players, **terms):
        terms |= {"game": game, "players": players, "practice": True}
        start = await teacher.ask("create_match", **terms)
        await visitor.open(f"#/game/{start['match']}")
        await visitor.counts(f"[data-match='{start['match']}'] .stage", 1)
        return start["match"]

    return seat


@pytest_asyncio.fixture(loop_scope="module")
async def wire(server):
    """Connects a client that is not a browser, which costs far less than another page."""
    async with AsyncExitStack() as stack:

        async def wire(name=None, **hello):
            client = await Wire.open(server.url)
            stack.push_async_callback(client.close)
            await client.hello(name, **hello)
            return client

        yield wire
