"""What local players are held to, and what is measured of them."""

from dataclasses import dataclass
from typing import NamedTuple

# Judged by CPU time, a player may wait this many times as long for a core before it has hung.
WALL_SECONDS_A_CPU_SECOND = 5


@dataclass(frozen=True)
class Restrictions:
    startup: float | None = None
    """Seconds to become ready."""
    memory_mb: int | None = None
    forbid_engine: bool = False
    cpu_time: float | None = None
    """CPU seconds for each move, counted from the player's previous move."""
    margin: float = 0.1
    """How far a move may pass `cpu_time` and still count."""
    sandbox: bool = False
    container: str | None = None
    """A container engine and an image, as the sandbox in place of bubblewrap."""
    count_positions: bool = False


class Usage(NamedTuple):
    cpu_seconds: float | None
    """Of the process and its descendants. None in a container, where they cannot be seen."""
    expanded: int | None
    """The positions whose legal moves a Python bot asked for, if those are counted."""
