import pytest

from tests.support.server_room import open_room


@pytest.fixture
async def room():
    async with open_room() as opened:
        yield opened
