"""Playing many games at once, on this machine or on a Dask cluster."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from itertools import islice

from harary_clients.connection.connection import Connection
from harary_clients.players.logs import Log
from harary_clients.system.cluster import open_cluster
from harary_clients.tournament.batches import Batches
from harary_clients.tournament.entrants import Entrant
from harary_clients.tournament.events import Plan
from harary_clients.tournament.game_runner import open_game_runner
from harary_clients.tournament.settings import Settings
from harary_protocol.records.record import TournamentRecord

Keep = Callable[[TournamentRecord], None]
Waiting = Callable[[], int]


@dataclass(frozen=True)
class Workers:
    count: int
    play_batch: Callable[[list[Plan]], Awaitable[list[TournamentRecord]]]
    batch_size: Callable[[], int]
    connection: Connection | None
    """To the server, where all the games are on one."""

    async def play(self, plans: Iterator[Plan], keep: Keep, waiting: Waiting) -> None:
        """`waiting` tells how many of the plans are unfinished."""

        def next_batch() -> list[Plan]:
            # Few enough that the workers finish at about the same time.
            share = max(1, waiting() // (2 * self.count)) if self.batch_size() > 1 else 1
            return list(islice(plans, min(self.batch_size(), share)))

        async def work() -> None:
            while batch := next_batch():
                for record in await self.play_batch(batch):
                    keep(record)

        try:
            async with asyncio.TaskGroup() as tasks:
                for _ in range(self.count):
                    tasks.create_task(work())
        except ExceptionGroup as group:
            raise group.exceptions[0] from None


@asynccontextmanager
async def open_workers(
    settings: Settings, entrants: Sequence[Entrant], logs: Mapping[str, Log], usual_count: int
) -> AsyncIterator[Workers]:
    """`usual_count` is for this machine, where the settings give no concurrency."""
    if settings.scheduler:
        with open_cluster(settings.scheduler) as cluster:
            batches = Batches(cluster, settings, entrants, logs)
            yield Workers(
                settings.concurrency or cluster.slots, batches.play, lambda: batches.size, None
            )
        return
    count = settings.concurrency or usual_count
    async with open_game_runner(settings, entrants, logs, count) as game_runner:

        async def play_batch(plans: list[Plan]) -> list[TournamentRecord]:
            return [await game_runner.play(plan) for plan in plans]

        yield Workers(count, play_batch, lambda: 1, game_runner.connection)
