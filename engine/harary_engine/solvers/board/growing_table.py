"""The table's memory, which starts small and grows with the search."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from harary_engine.solvers.board.table import BUCKET, entry_type, insert_entries
from harary_engine.stop import Stop

GROWTH = 4
# An answer that took fewer nodes than this is as quickly found again.
LEAST_WORK = 4
_LEAST_ENTRIES = 1 << 10
_MOST_ENTRIES = 1 << 32
_BATCH_BYTES = 2 << 20


class GrowingTable:
    def __init__(self, width: int, most_bytes: int) -> None:
        self.width, kind = width, entry_type(width)
        # While it grows, the old table and the new must fit in memory together.
        most_entries = most_bytes * GROWTH // (GROWTH + 1) // kind.itemsize
        self._sizes = [min(most_entries, _MOST_ENTRIES) // BUCKET * BUCKET]
        while self._sizes[-1] > _LEAST_ENTRIES * GROWTH:
            self._sizes.append(self._sizes[-1] // GROWTH // BUCKET * BUCKET)
        self.entries: NDArray[Any] = np.zeros(self._sizes[-1], kind)

    def insert(self, entries: NDArray[Any]) -> None:
        insert_entries(self.entries, entries)

    def costlier_entries(self) -> list[NDArray[Any]]:
        """Safe while threads search: an entry that is caught half written matches nothing."""
        entries = self.entries
        return [entries[entries["work"] >= LEAST_WORK]]

    def make_room(self, count: int, stop: Stop) -> None:
        """Grow to hold `count` entries, or as many as memory allows."""
        if len(self.entries) < min(count, self._sizes[0]):
            size = min((size for size in self._sizes if size >= count), default=self._sizes[0])
            larger = np.zeros(size, self.entries.dtype)
            batch = _BATCH_BYTES // self.entries.itemsize
            for start in range(0, len(self.entries), batch):
                if stop.is_set():
                    return
                insert_entries(larger, self.entries[start : start + batch])
            self.entries = larger
