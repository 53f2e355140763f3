from contextlib import AsyncExitStack

import pytest_asyncio

from tests.support.browser import PROJECTOR, Visitor, chromium, serving_the_page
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
    """Opens the page in a fresh profile, and joins if given a name."""
    visitors = []

    async def visit(name=None, *, route="", device=PROJECTOR, locale="en-GB", address=None):
        visitor = await Visitor.arrive(browser, address or server.page_url, device, locale)
        visitors.append(visitor)
        await visitor.open(route)
        if name:
            await visitor.join(name)
        return visitor

    yield visit
    for visitor in visitors:
        await visitor.page.context.close()
    assert [fault for visitor in visitors for fault in visitor.faults] == []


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
