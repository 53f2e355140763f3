"""The local players of one run, under one set of restrictions. Every command runs players so."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager

from harary_clients.players.idle import IdleRunners
from harary_clients.players.installing import install
from harary_clients.players.logs import Log
from harary_clients.players.pool import Pool, PooledPlayer
from harary_clients.players.restrictions import Restrictions
from harary_clients.players.sandbox import Sandbox, open_sandbox
from harary_clients.players.spec import PlayerSpec, in_place
from harary_engine import Game


class Lineup:
    def __init__(
        self, restrictions: Restrictions, sandbox: Sandbox | None, idle: IdleRunners, builds: int
    ) -> None:
        self._restrictions, self._sandbox, self._idle = restrictions, sandbox, idle
        self._builders = asyncio.Semaphore(builds)
        self._pools: set[Pool] = set()

    async def enter(self, spec: PlayerSpec, log: Log) -> Pool:
        """Give a player its private folder, and build it. A failure is the pool's `problem`."""
        async with self._builders:
            installation = await install(spec, self._restrictions, self._sandbox, log)
        pool = Pool(installation, log, self._idle)
        self._pools.add(pool)
        return pool

    async def enter_all(self, players: Iterable[tuple[PlayerSpec, Log]]) -> list[Pool]:
        """Several at a time. If one is interrupted, no other build is left running."""
        try:
            async with asyncio.TaskGroup() as group:
                tasks = [group.create_task(self.enter(spec, log)) for spec, log in players]
        except ExceptionGroup as errors:
            raise errors.exceptions[0] from None
        return [task.result() for task in tasks]

    async def remove(self, pool: Pool) -> None:
        """End its processes, and delete its private folder."""
        await pool.close()
        self._pools.discard(pool)

    async def close(self) -> None:
        await asyncio.gather(*map(self.remove, self._pools))


@asynccontextmanager
async def open_lineup(
    restrictions: Restrictions, concurrency: int | None, restart: bool = False
) -> AsyncIterator[Lineup]:
    """For `concurrency` games at once. With `restart`, no process plays a second game."""
    async with open_sandbox(restrictions) as sandbox:
        lineup = Lineup(restrictions, sandbox, IdleRunners(concurrency, restart), concurrency or 1)
        try:
            yield lineup
        finally:
            await lineup.close()


@asynccontextmanager
async def open_player(spec: PlayerSpec, game: Game | None = None) -> AsyncIterator[PooledPlayer]:
    """A user's own player, without limits. Given a `game`, it starts before any clock does."""
    if spec.folder:
        # A single file runs where it is, so that what it saves is kept.
        spec = in_place(spec)
    async with open_lineup(Restrictions(), concurrency=None) as lineup:
        pool = await lineup.enter(spec, Log())
        if game:
            await pool.give_back(await pool.take(game))
        yield PooledPlayer(pool)
