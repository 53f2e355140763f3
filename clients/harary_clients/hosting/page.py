"""Giving a server its page, with the explorer of a finished puzzle's state graph."""

from functools import lru_cache

from harary_clients.graph.formats import EXPLORER_POLICY, as_html
from harary_clients.web.routes import Site
from harary_engine import Game
from harary_engine.analysis.graph import state_graph
from harary_protocol.server import Server

GRAPHS_KEPT = 4


def add_page(server: Server) -> None:
    server.pages = Site(server.finished_game, _explorer).respond


@lru_cache(maxsize=GRAPHS_KEPT)
def _explorer(game: Game) -> tuple[bytes, str]:
    """The state graph's page, and the policy that lets its inline script run."""
    return as_html(state_graph(game.start())).encode(), EXPLORER_POLICY
