"""Limits for one player in place of the tournament's: time odds, and a cap on its search."""

from collections.abc import Mapping
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from harary_clients.matches.terms import read_clock
from harary_engine import HararyError
from harary_engine.errors import quoted, suggestion
from harary_protocol.messages import Clock
from harary_protocol.messages.play import Allowance, Duration


class PlayerLimits(Struct, frozen=True, kw_only=True, omit_defaults=True):
    time: Duration | None = None
    clock: Duration | None = None
    increment: Allowance = 0.0
    nodes: Annotated[int, Meta(ge=1, le=10**12)] | None = None
    depth: Annotated[int, Meta(ge=1, le=1000)] | None = None

    def __post_init__(self) -> None:
        if self.time and self.clock:
            raise ValueError("give time (a move) or clock (a game), not both")
        if self.increment and not self.clock:
            raise ValueError("an increment needs a clock")

    def time_control(self, margin: float) -> Clock | None:
        if not (self.time or self.clock):
            return None
        return Clock(per_move=self.time, total=self.clock, increment=self.increment, grace=margin)

    def __str__(self) -> str:
        return ",".join(f"{key}={value:.12g}" for key, value in msgspec.to_builtins(self).items())


def read_limits(values: Mapping[str, Any]) -> PlayerLimits:
    for key in values.keys() - PlayerLimits.__struct_fields__:
        fix = suggestion(key, PlayerLimits.__struct_fields__)
        raise HararyError(f"there is no limit {quoted(key)}; {fix}")
    try:
        return msgspec.convert(with_clock_read(values), PlayerLimits, strict=False)
    except msgspec.ValidationError as error:
        problem = str(error).replace("`", "").replace("$.", "").replace(" | null", "")
        raise HararyError(problem.lower()) from None


def split_limits(text: str) -> tuple[str, dict[str, str]]:
    """The name and the values in `NAME:time=1,nodes=5000`. A name may hold a colon."""
    name, _, listed = text.rpartition(":")
    pairs = [item.partition("=") for item in listed.split(",")]
    if not (name and all(value for _, _, value in pairs)):
        raise HararyError(f"cannot read {quoted(text)}; write as in --limit old:time=2,depth=4")
    return name.strip(), {key.strip().lower(): value.strip() for key, _, value in pairs}


def with_clock_read(values: Mapping[str, Any]) -> dict[str, Any]:
    """The same settings, with a clock that was typed as `30+1` in `clock` and `increment`."""
    text = values.get("clock")
    if not isinstance(text, str):
        return dict(values)
    try:
        return {**values, "clock": float(text)}
    except ValueError:
        clock = read_clock(None, text)
    assert clock
    if values.get("increment"):
        raise HararyError(f"the clock {text} has an increment already; give it only once")
    return {**values, "clock": clock.total, "increment": clock.increment}
