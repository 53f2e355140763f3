"""A fixed set of searches, for timing. Its node count changes only when the search does."""

import json
import sys
import time
from typing import NamedTuple, cast

from harary_engine.games import load_game
from harary_engine.games.board import BoardPosition
from harary_engine.play.board_player import BoardPlayer
from harary_engine.search.parameters import SearchParameters
from harary_engine.stop import Stop

TABLE_MB = 16
GOMOKU = "gomoku"


class Workload(NamedTuple):
    depth: int
    openings: tuple[str, ...]


WORKLOADS = {
    GOMOKU: Workload(23, ("h8 i9 h10", "h8 g7 i10 f8 h6 g9", "h8 h9 j9 g7 f6 i7", "c3 d5 f4 e6")),
    "snaky:board=15x15": Workload(21, ("h8 h9", "c3 h8 d5")),
    "y5:board=9x9": Workload(19, ("a1 a9 i9",)),
    "mnk:board=19x19,k=6,p=2": Workload(13, ("j10 k11 i11",)),
}


class Timing(NamedTuple):
    nodes: int
    """Of alpha-beta."""
    threat_nodes: int
    seconds: float


def time_searches(game: str, depth: int) -> Timing:
    """Search each of the game's openings to `depth`, on one thread."""
    player = BoardPlayer(1, TABLE_MB, seed=0)
    state = player.search.main.state
    # Touching the table now keeps the system's work of mapping it out of the timing.
    player.search.main.table[:] = 0
    nodes, threat_nodes, seconds = 0, 0, 0.0
    for opening in WORKLOADS[game].openings:
        position = cast(BoardPosition, load_game(game).position(opening.split()))
        player.choose(position, SearchParameters(depth=1), None, Stop())
        started = time.perf_counter()
        player.choose(position, SearchParameters(depth=depth), None, Stop())
        seconds += time.perf_counter() - started
        nodes += int(state.nodes)
        threat_nodes += int(state.threat_nodes)
    return Timing(nodes, threat_nodes, seconds)


if __name__ == "__main__":
    # The JIT can be switched off only for a whole process, so `harary bench` starts this one.
    print(json.dumps(time_searches(sys.argv[1], int(sys.argv[2]))))
