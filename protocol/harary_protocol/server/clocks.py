"""Game time, and one player's share of it. Nothing here reads a clock or waits."""

from msgspec import Struct

from harary_protocol.errors import ProtocolError
from harary_protocol.messages import Clock

TICK_SECONDS = 0.025
# Within a clock's default grace, so that the part of a stall that is charged forfeits nobody.
LONGEST_CHARGED_GAP = 2 * TICK_SECONDS


class GameTime:
    """Seconds that pass only while the server ticks: a stall or a closed lid adds next to none."""

    def __init__(self, real: float) -> None:
        self.at_last_tick = 0.0
        self._real_at_last_tick = real

    def at(self, real: float) -> float:
        return self.at_last_tick + min(real - self._real_at_last_tick, LONGEST_CHARGED_GAP)

    def tick(self, real: float) -> None:
        self.at_last_tick, self._real_at_last_tick = self.at(real), real


class Timer(Struct, frozen=True, array_like=True):
    """What a player may still spend."""

    left: float
    """Below zero while the grace is being used."""
    startup: float = 0.0
    """Free time, which is spent first and ends with the player's first move."""

    @classmethod
    def full(cls, clock: Clock | None, startup: float) -> "Timer":
        return cls((clock.per_move or clock.total or 0.0) if clock else 0.0, startup)

    def after_spending(self, seconds: float) -> "Timer":
        free = min(seconds, self.startup)
        return Timer(self.left - (seconds - free), self.startup - free)

    def after_moving(self, clock: Clock | None) -> "Timer":
        if clock and clock.total:
            return Timer(max(self.left, 0.0) + clock.increment)
        return Timer.full(clock, 0.0)


def check_clock(clock: Clock | None) -> None:
    if clock is None:
        return
    if (clock.per_move is None) == (clock.total is None):
        raise ProtocolError("bad_request", "a clock has either per_move or total")
    if clock.per_move and clock.increment:
        raise ProtocolError("bad_request", "a clock's increment goes with total, not per_move")
