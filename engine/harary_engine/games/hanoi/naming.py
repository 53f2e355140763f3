"""From the options of `hanoi` to the game."""

import re

from harary_engine.errors import GameError, quoted
from harary_engine.games.hanoi.game import DEFAULT_DISKS, HanoiGame
from harary_engine.games.hanoi.pegs import (
    GRAPH_RULES,
    LEAST_PEGS,
    MAX_DISKS,
    MAX_PEGS,
    PEG_NAMES,
    Places,
)
from harary_engine.games.names import Options

NAMES = ("hanoi",)
EXAMPLES = ("hanoi", "hanoi:disks=4", "hanoi:pegs=4", "hanoi:disks=4,graph=cyclic")


def load(name: str, options: Options) -> HanoiGame:
    options.allow_only(name, ("disks", "pegs", "from", "to", "graph"))
    pegs = options.integer("pegs", LEAST_PEGS, LEAST_PEGS, MAX_PEGS)
    graph = options.choice("graph", list(GRAPH_RULES))
    start = _read_places("from", options.text("from", "a"), pegs)
    goal = _read_places("to", options.text("to", PEG_NAMES[pegs - 1].lower()), pegs)
    listed = max(len(start), len(goal))
    disks = options.integer("disks", listed if listed > 1 else DEFAULT_DISKS, 1, MAX_DISKS)
    return HanoiGame(pegs, graph, _for_all("from", start, disks), _for_all("to", goal, disks))


def _read_places(key: str, letters: str, pegs: int) -> Places:
    if not re.fullmatch(r"[a-z]+", letters):
        raise GameError(
            f"{key} cannot be {quoted(letters)}; give each disk's peg, smallest disk first, "
            f"as in {key}=BBA, or one letter for a tower"
        )
    if len(letters) > MAX_DISKS:
        raise GameError(f"{key} places {len(letters)} disks; the limit is {MAX_DISKS}")
    places = tuple(map(PEG_NAMES.index, letters.upper()))
    if (last := max(places)) >= pegs:
        raise GameError(
            f"{key} uses peg {PEG_NAMES[last]}, but the pegs are A to {PEG_NAMES[pegs - 1]}; "
            f"try pegs={last + 1}"
        )
    return places


def _for_all(key: str, places: Places, disks: int) -> Places:
    if len(places) not in (1, disks):
        raise GameError(
            f"{key} places {len(places)} disks, but the game has {disks}; "
            "give one letter for each disk, or one for a tower"
        )
    return places * (disks // len(places))
