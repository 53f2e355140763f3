"""The state graph of a puzzle or a small board game: all that can follow a position."""

from harary_engine.analysis.graph.boards import board_graph
from harary_engine.analysis.graph.model import MOST_STATES, GraphTooLargeError, StateGraph
from harary_engine.analysis.graph.puzzles import hanoi_graph, river_graph
from harary_engine.games import Position
from harary_engine.games.board import BoardPosition
from harary_engine.games.hanoi import HanoiPosition
from harary_engine.games.river import RiverPosition

__all__ = ["MOST_STATES", "GraphTooLargeError", "StateGraph", "state_graph"]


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
