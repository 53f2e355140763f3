"""A proof's win played out on the least board that holds it, against the most stubborn replies."""

from collections.abc import Callable, Iterable
from math import prod
from typing import NamedTuple, cast

from harary_engine.games.board import BoardGame, PlaneGame
from harary_engine.games.board.grids import Cell, Grid
from harary_engine.games.board.rules import FIRST
from harary_engine.games.board.shapes import extent
from harary_engine.games.catalog import with_options
from harary_engine.proofs.cards import Card, CardProof, Child

Placing = Callable[[Iterable[Cell]], list[Cell]]


class _Placed(NamedTuple):
    number: int
    place: Placing


def main_line(game: PlaneGame, proof: CardProof, cards: list[Card]) -> tuple[str, list[str]]:
    """The name of the game on that board, and the moves."""
    last = cards[-1]
    sides = "x".join(map(str, _board_size(game, last)))
    board = cast(BoardGame, with_options(game.name, board=sides, rules="weak"))
    names = dict(zip(board.layout.points, board.layout.names, strict=True))
    left, bottom = map(min, zip(*last.zone, strict=True))
    current = _Placed(len(cards) - 1, lambda cells: [(x - left, y - bottom) for x, y in cells])

    def empty_among(placed: _Placed, cells: Iterable[Cell]) -> set[str]:
        return {names[cell] for cell in placed.place(cells)}.difference(position.moves)

    position = board.position(names[cell] for cell in current.place(last.stones))
    while not position.outcome:
        step = proof.cards[current.number - len(proof.shapes)]
        children = [_moved(game.rules.grid, child, current.place) for child in step.children]
        children.sort(key=lambda child: cards[child.number].height)
        for pivot in empty_among(current, [step.pivot]):
            position = position.play(pivot)
        current = children[0]
        if position.player != FIRST and not position.outcome:
            # Breaker takes a cell in as many of the lowest children's zones as he can.
            replies = set(position.legal_moves)
            for current in children:
                if not (narrower := replies & empty_among(current, cards[current.number].zone)):
                    break
                replies = narrower
            position = position.play(min(replies))
    return board.name, list(position.moves)


def _board_size(game: PlaneGame, card: Card) -> Cell:
    """A board loads only if every shape fits it, even one that the win does not use."""
    width, height = card.extent
    for shape in game.rules.shapes:
        extents = map(extent, game.rules.grid.orientations(shape))
        sizes = [(max(width, columns), max(height, rows)) for columns, rows in extents]
        width, height = min(sizes, key=prod)
    return width, height


def _moved(grid: Grid, child: Child, place: Placing) -> _Placed:
    def place_child(cells: Iterable[Cell]) -> list[Cell]:
        image = list(grid.images(cells))[child.symmetry]
        return place((x + child.dx, y + child.dy) for x, y in image)

    return _Placed(child.card, place_child)
