"""A position as the network sees it: the winning sets that hold a stone of Maker's and no blocked
cell, joined by edges to their empty cells."""

import numpy as np

from harary_engine.games.board.limits import MAX_SET_SIZE
from harary_engine.kernel.jit import Record, inline, routine
from harary_engine.kernel.machine import popcount
from harary_engine.kernel.records import widen
from harary_engine.solvers.plane.cards.board import BLOCKED
from harary_engine.solvers.plane.cards.window import CELLS, ORIGIN

MAX_SETS = 2048
MAX_EDGES = 8192
# A game with more kinds or roles than these shares some weights between them.
KINDS = 512
ROLES = 64
NO_NODE = -1
WORTH_OF_A_STONE = 3.0

LIVE_SETS = np.dtype(
    [
        ("node_count", np.int64),
        ("set_count", np.int64),
        ("potential", np.float32, CELLS),  # of each node: its sets, weighted by their stones
        ("cell", np.int16, CELLS),
        ("node_of", np.int16, CELLS),
        ("kind", np.uint16, MAX_SETS),
        ("first_edge", np.uint16, MAX_SETS + 1),
        ("edge_node", np.uint16, MAX_EDGES),
        ("edge_role", np.uint16, MAX_EDGES),
    ],
    align=True,
)


@routine
def list_live_sets(live: Record, board: Record, window: Record) -> None:
    live.node_count = live.set_count = 0
    for cell in range(CELLS):
        live.node_of[cell] = NO_NODE
    for stone in board.stones:
        for form in range(window.form_count):
            points = window.form_points[form]
            for place in range(window.form_size[form]):
                corner = ORIGIN + window.point[0, stone] - points[place]
                taken = 0
                for other in range(window.form_size[form]):
                    taken += board.marks[corner + points[other]] << other
                # A set is listed once, from the first of its stones.
                if taken < BLOCKED and (taken & -taken) == (1 << place):
                    _add_set(live, window, form, corner, taken)


@inline
def _add_set(live: Record, window: Record, form: int, corner: int, taken: int) -> None:
    edge = widen(live.first_edge[live.set_count])
    if live.set_count == MAX_SETS or edge + MAX_SET_SIZE > MAX_EDGES:
        return
    worth = WORTH_OF_A_STONE ** (popcount(taken) - window.form_size[form])
    for place in range(window.form_size[form]):
        if not (taken >> place) & 1:
            cell = window.cell_at[corner + window.form_points[form, place]]
            if live.node_of[cell] == NO_NODE:
                live.node_of[cell], live.cell[live.node_count] = live.node_count, cell
                live.potential[live.node_count] = 0
                live.node_count += 1
            live.potential[live.node_of[cell]] += worth
            live.edge_node[edge] = live.node_of[cell]
            live.edge_role[edge] = (window.first_role[form] + place) % ROLES
            edge += 1
    live.kind[live.set_count] = (window.first_kind[form] + taken) % KINDS
    live.set_count += 1
    live.first_edge[live.set_count] = edge
