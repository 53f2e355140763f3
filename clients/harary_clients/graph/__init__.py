"""The state graph of a puzzle or a small board game. It needs neither numba nor Graphviz."""

from harary_clients.graph.explore import state_graph
from harary_clients.graph.formats import EXPLORER_POLICY, FORMATS, as_html
from harary_clients.graph.model import MOST_STATES, GraphTooLargeError
from harary_engine import Game

__all__ = [
    "EXPLORER_POLICY",
    "FORMATS",
    "MOST_STATES",
    "GraphTooLargeError",
    "explorer_html",
    "state_graph",
]


def explorer_html(game: Game) -> str:
    """A page that needs nothing else, or a `GraphTooLargeError` that gives the graph's size."""
    return as_html(state_graph(game.start()))
