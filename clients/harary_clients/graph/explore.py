"""From a position to the graph of all that can follow it."""

from harary_clients.graph.boards import board_graph
from harary_clients.graph.model import MOST_STATES, StateGraph
from harary_clients.graph.puzzles import hanoi_graph, river_graph
from harary_engine import Position
from harary_engine.games.board import BoardPosition
from harary_engine.games.hanoi import HanoiPosition
from harary_engine.games.river import RiverPosition


def state_graph(
    start: Position, *, safe_only: bool = False, most_states: int = MOST_STATES
) -> StateGraph:
    match start:
        case BoardPosition():
            return board_graph(start, most_states)
        case HanoiPosition():
            return hanoi_graph(start, most_states)
        case RiverPosition():
            return river_graph(start, most_states, safe_only)
    raise TypeError(f"no graph is known for {start!r}")
