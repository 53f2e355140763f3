"""Processes between their games: kept for the next, with no CPU and a bounded share of memory."""

import asyncio
from typing import NamedTuple

from harary_clients.players.archives import MEGABYTE
from harary_clients.players.runner import Runner

EXIT_SECONDS = 1.0
IDLE_MB_A_GAME = 128
# Each takes three of the 256 open files that macOS allows.
MOST_IDLE_PROCESSES = 48
# For it to take in the result of its game.
SETTLING_SECONDS = 0.1


class _Rest(NamedTuple):
    owner: set[Runner]
    """All the processes of its player."""
    suspension: asyncio.TimerHandle | None


class IdleRunners:
    def __init__(self, concurrency: int | None, restart: bool = False) -> None:
        """Without a `concurrency` it serves one player, and keeps one process running."""
        self._concurrency, self._restart = concurrency, restart
        self._resting: dict[Runner, _Rest] = {}

    def keep(self, runner: Runner, owner: set[Runner]) -> bool:
        """Whether it is kept. A container's processes can be neither suspended nor measured."""
        room = MOST_IDLE_PROCESSES if self._concurrency else 1
        if self._restart or runner.process.is_in_container or len(self._resting) >= room:
            return False
        suspension = None
        if self._concurrency:
            loop = asyncio.get_running_loop()
            suspension = loop.call_later(SETTLING_SECONDS, runner.process.suspend)
        self._resting[runner] = _Rest(owner, suspension)
        return True

    def drop(self, runner: Runner) -> bool:
        """Forget it, and say whether it was idle."""
        rest = self._resting.pop(runner, None)
        if rest and rest.suspension:
            rest.suspension.cancel()
        return bool(rest)

    async def take(self, owner: set[Runner]) -> Runner | None:
        """One of the owner's processes, if any is idle. The others' make room for its game."""
        runner = next((runner for runner in reversed(self._resting) if runner in owner), None)
        if runner:
            self.drop(runner)
        # The opponent, who is being fetched at the same time, claims its process first.
        await asyncio.sleep(0)
        await asyncio.gather(*(_end(surplus, rest.owner) for surplus, rest in self._surplus()))
        return runner

    def _surplus(self) -> list[tuple[Runner, _Rest]]:
        """The largest go first. Built-ins stay, being few and slow to start."""
        if not self._concurrency:
            return []
        sizes = {
            runner: runner.process.family.resident_bytes()
            for runner in self._resting
            if runner.spec.kind != "builtin"
        }
        surplus = []
        while sum(sizes.values()) > self._concurrency * IDLE_MB_A_GAME * MEGABYTE:
            largest = max(sizes, key=sizes.__getitem__)
            surplus.append((largest, self._resting[largest]))
            self.drop(largest)
            del sizes[largest]
        return surplus


async def _end(runner: Runner, owner: set[Runner]) -> None:
    await runner.stop(EXIT_SECONDS)
    owner.discard(runner)
