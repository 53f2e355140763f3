"""How long to think, and in how much memory."""

from dataclasses import dataclass

from harary_engine.games import HararyError

DEFAULT_SECONDS = 1.0
# Kept back for stopping the search and handing over the move.
RESERVE_SECONDS = 0.02
RESERVE_SHARE = 0.25
MOVES_PLANNED_FOR = 20
# With the tables of play, this keeps an engine process under 350 MB.
SOLVER_MB = 32


@dataclass(frozen=True, kw_only=True)
class Limits:
    """The tightest limit wins. With none, a move takes about a second."""

    seconds: float | None = None
    """The move is returned within this time."""
    nodes: int | None = None
    """For each thread. With no other limit, the move does not depend on the machine's speed."""
    clock: float | None = None
    """The seconds left for the rest of the game."""
    increment: float = 0.0
    """The seconds added to the clock after each move."""
    depth: int | None = None
    """In a board game, the most plies of the main search."""

    def __post_init__(self) -> None:
        for name in ("seconds", "nodes", "clock", "increment", "depth"):
            value = getattr(self, name)
            if value is not None and not value >= 0:
                raise HararyError(f"{name} must be 0 or more, not {value}")


def thinking_time(limits: Limits) -> float | None:
    """The seconds after which the search must be stopped, if there is a limit in time."""
    allowances = [] if limits.seconds is None else [limits.seconds]
    if limits.clock is not None:
        share = limits.clock / MOVES_PLANNED_FOR + limits.increment
        allowances.append(min(share, limits.clock / 3))
    if not allowances:
        return DEFAULT_SECONDS if limits.nodes is None and limits.depth is None else None
    allowed = min(allowances)
    return allowed - min(RESERVE_SECONDS, RESERVE_SHARE * allowed)
