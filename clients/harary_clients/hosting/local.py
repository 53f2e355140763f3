"""A server of one's own, for a script, a game in the terminal or a tournament."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from pathlib import Path

from harary_clients.hosting.engine_supervisor import engine_command, supervised_engine
from harary_protocol.server import Limits, Server, running_server


@asynccontextmanager
async def local_server(
    *, engine: bool = True, book: Path | None = None, port: int = 0
) -> AsyncIterator[Server]:
    """A server on loopback, which keeps nothing and waits for anyone for ever. Port 0 is any."""
    patient = Limits(abandon_seconds=None, keepalive_seconds=None)
    async with (
        running_server(port=port, limits=patient) as server,
        supervised_engine(server, engine_command(book)) if engine else nullcontext(),
    ):
        yield server
