"""A player's process with all its descendants, measured, suspended and ended as one."""

from collections.abc import Callable
from contextlib import suppress

import psutil

from harary_clients.players import reaper


class Family:
    def __init__(self, pid: int) -> None:
        # Parents come first, so that a child that ends during a count is not counted twice.
        self._members: list[psutil.Process] = []
        self._cpu_seconds = 0.0
        self._leader: psutil.Process | None = None
        with suppress(psutil.Error):
            self._leader = psutil.Process(pid)
            self._adopt(self._leader)

    def adopt_descendants(self) -> None:
        if self._leader and self._leader in self._members:
            known = set(self._members)
            for descendant in reaper.descendants(self._leader):
                if descendant not in known:
                    self._adopt(descendant)

    def resident_bytes(self) -> int:
        return int(self._total(lambda member: member.memory_info().rss))

    def cpu_seconds(self) -> float:
        """So far, with the children that members have waited for. It outlasts the processes."""
        seconds = self._total(lambda member: sum(member.cpu_times()[:4]))
        self._cpu_seconds = max(self._cpu_seconds, seconds)
        return self._cpu_seconds

    def suspend(self) -> None:
        self.adopt_descendants()
        self._tell(psutil.Process.suspend)

    def resume(self) -> None:
        self._tell(psutil.Process.resume)

    def kill(self) -> None:
        reaper.kill_families(self._members)
        for member in list(self._members):
            self._disown(member)

    def _tell(self, order: Callable[[psutil.Process], None]) -> None:
        for member in self._members:
            with suppress(psutil.Error):
                order(member)

    def _total(self, measure: Callable[[psutil.Process], float]) -> float:
        total = 0.0
        for member in list(self._members):
            try:
                total += measure(member)
            except psutil.Error:
                # The leader stays, since its process group is to be killed even after its end.
                if member is not self._leader:
                    self._disown(member)
        return total

    def _adopt(self, member: psutil.Process) -> None:
        reaper.guard(member.pid)
        self._members.append(member)

    def _disown(self, member: psutil.Process) -> None:
        reaper.release(member.pid)
        self._members.remove(member)
