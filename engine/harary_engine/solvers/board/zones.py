"""Relevance zones: how far a proof carries over to other positions.

A zone is a few nested sets of empty cells. The proof still holds after the other side is handed
any extra stones, as long as none is in level 0, at most one in level 1, at most two in level 2.
So a refutation of one move refutes every move outside level 0. The higher levels matter only
where the extra stones could build a shape of their own. docs/certificates.md has the argument.
"""

from harary_engine.kernel.bits import Bits, empty_like, only
from harary_engine.kernel.jit import Record, inline, routine
from harary_engine.solvers.board.state import ZONE_LEVELS, sets_of


@inline
def set_zone(node: Record, cells: Bits) -> None:
    for level in range(ZONE_LEVELS):
        node.zone[level] = cells


@inline
def widen_zone(node: Record, cells: Bits, first_level: int) -> None:
    for level in range(min(first_level, ZONE_LEVELS - 1), ZONE_LEVELS):
        node.zone[level] |= cells


@routine
def guard_zone(search: Record, node: Record, side: int, stones: int) -> None:
    """Widen the zone so that extra stones never bring a set of `side` within `stones` of done."""
    core = node.zone[0]
    for cells in sets_of(search, node, side):
        if len(cells & core) <= stones:
            widen_zone(node, cells, len(cells) - stones - 1)


@routine
def image(search: Record, symmetry: int, cells: Bits) -> Bits:
    """`cells` under one of the board's symmetries, of which number 0 is the identity."""
    if symmetry == 0:
        return cells
    moved = empty_like(cells)
    for cell in cells:
        moved |= only(search.symmetries[symmetry, cell])
    return moved


@routine
def close_refuted_moves(search: Record, node: Record, child: Record, move: int) -> None:
    """`child` refutes `move`. Close every move that its proof, or a mirror image, refutes too."""
    for index in range(node.symmetry_count):
        symmetry = node.symmetries[index]
        closed = node.open - image(search, symmetry, child.zone[0])
        if closed or index == 0:
            node.open -= closed
            # To the child's proof, any move but its own is one of the extra stones.
            extra = closed - image(search, symmetry, node.live & only(move))
            for level in range(ZONE_LEVELS):
                cells = image(search, symmetry, child.zone[level])
                widen_zone(node, cells, level - 1 if cells & extra else level)
