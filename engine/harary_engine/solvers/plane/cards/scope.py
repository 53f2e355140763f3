"""Which games the card search takes. Asking does not import numba."""

from harary_engine.games import Game
from harary_engine.games.board import PlaneGame

REACH = 10
"""How far the search may play from Maker's first stone."""
SIDE = 2 * REACH + 1
MAX_FORMS = 48


def takes_cards(game: Game) -> bool:
    """Cards answer one stone with one, and the search's tables need cells that are all alike."""
    if not isinstance(game, PlaneGame) or game.rules.p != 1 or game.rules.grid.alternates:
        return False
    forms = game.rules.forms
    return len(forms) <= MAX_FORMS and all(max(cell) <= REACH for form in forms for cell in form)
