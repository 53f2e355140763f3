"""On four pegs, all that the large disks need to know about the small ones.

A large disk passes between two pegs, a *gate*, only while every small disk is on the other two.
Such an arrangement of the small disks is an *opening*. Of the 4^k arrangements of k disks only
6 x 2^k are openings, and between two moves of large disks the small ones simply take the shortest
way from one opening to the next.

Opening number `gate << k | bits` has disk d on the lower of the two other pegs if bit d is 0.
"""

from functools import partial
from itertools import combinations
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from harary_engine.games.hanoi.pegs import Places, allowed_routes
from harary_engine.kernel.machine import Words
from harary_engine.solvers.common.task import Task
from harary_engine.solvers.hanoi.problem import run_jobs
from harary_engine.solvers.hanoi.sweep import distances_from

Bytes: TypeAlias = NDArray[np.uint8]

PEGS = 4
ROUTES = allowed_routes("free", PEGS)
GATES = tuple(combinations(range(PEGS), 2))
OTHER_PEGS = GATES[::-1]


def opening_count(disks: int) -> int:
    return len(GATES) << disks


def places_at(opening: int, disks: int) -> Places:
    return tuple(OTHER_PEGS[opening >> disks][(opening >> disk) & 1] for disk in range(disks))


def to_openings(places: Places, task: Task) -> Bytes:
    """The distance to each opening."""
    codes = _opening_codes(len(places), tuple(range(PEGS)))
    return distances_from(places, PEGS, ROUTES, task.stop)[codes].astype(np.uint8)


def between_openings(disks: int, task: Task) -> Bytes:
    """The distance from each opening to each other."""
    width = 1 << disks
    table = np.empty((len(GATES), width) * 2, np.uint8)
    # Renaming the pegs turns one opening of the first gate into two of every gate.
    renamings = [
        (gate, flipped_bits, _opening_codes(disks, (*GATES[gate], *others)))
        for gate in range(len(GATES))
        for flipped_bits, others in ((0, OTHER_PEGS[gate]), (width - 1, OTHER_PEGS[gate][::-1]))
    ]

    def fill(share: int) -> None:
        for bits in range(share, width // 2, task.threads):
            distances = distances_from(places_at(bits, disks), PEGS, ROUTES, task.stop)
            for gate, flipped_bits, codes in renamings:
                table[gate, bits ^ flipped_bits] = distances[codes]

    run_jobs([partial(fill, share) for share in range(task.threads)], task)
    return table


def _opening_codes(disks: int, peg_order: tuple[int, ...]) -> Words:
    """The code of each opening, if the pegs in `peg_order` were called 0, 1, 2 and 3."""
    bits = (np.arange(1 << disks)[:, None] >> np.arange(disks)) & 1
    places = np.argsort(peg_order)[np.array(OTHER_PEGS)[:, bits]]
    codes: Words = places @ PEGS ** np.arange(disks)
    return codes
