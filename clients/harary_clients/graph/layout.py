"""Where each state is drawn, in pixels."""

import cmath
import math
from collections import defaultdict
from itertools import groupby
from statistics import fmean
from typing import NamedTuple, cast

from harary_engine.analysis.graph.model import StateGraph
from harary_engine.games.hanoi import HanoiGame, HanoiPosition
from harary_engine.games.hanoi.pegs import Places

# A larger graph has dots in place of labelled boxes.
MOST_LABELLED = 128
DOT = complex(14, 14)
CHARACTER_WIDTH = 7.3
LINE_HEIGHT = 14
PADDING = complex(16, 10)
GAP = complex(22, 46)
WIDEST_SHAPE = 1.8
ORDERING_SWEEPS = 4


class Layout(NamedTuple):
    """Points and sizes are complex numbers: x + iy, with y downwards."""

    centres: list[complex]
    sizes: list[complex]
    labelled: bool


def lay_out(graph: StateGraph) -> Layout:
    labelled = len(graph.nodes) <= MOST_LABELLED
    sizes = [_box(node.label) if labelled else DOT for node in graph.nodes]
    if isinstance(graph.game, HanoiGame):
        return Layout(_nested_polygons(graph, graph.game, 1.6 * abs(sizes[0])), sizes, labelled)
    return Layout(_layers(graph, sizes, labelled), sizes, labelled)


def _box(label: str) -> complex:
    lines = label.splitlines()
    return complex(CHARACTER_WIDTH * max(map(len, lines)), LINE_HEIGHT * len(lines)) + PADDING


def _nested_polygons(graph: StateGraph, game: HanoiGame, shortest_edge: float) -> list[complex]:
    """Each peg is a corner. The largest disk picks one, where a copy of the whole holds the rest.

    Each copy is mirrored about its corner, which brings the ends of the largest disk's moves
    together. On three pegs this is the Sierpinski triangle.
    """
    pegs = game.pegs
    turn = 2 * math.pi / pegs
    first_corner = -math.pi / 2 - (0 if pegs % 2 else turn / 2)
    corners = [cmath.exp(1j * (first_corner - peg * turn)) for peg in range(pegs)]
    touching = 2 * sum(math.cos(step * turn) for step in range(pegs // 4 + 1))
    growth = 2 if pegs == 3 else 1.25 * touching
    radius = shortest_edge / abs(corners[0] - corners[1])

    def centre(places: Places) -> complex:
        point = 0j
        for disk, peg in enumerate(places):
            mirrored = corners[peg] ** 2 * point.conjugate()
            point = mirrored + corners[peg] * radius * growth**disk
        return point

    return [centre(cast(HanoiPosition, node.position).places) for node in graph.nodes]


def _layers(graph: StateGraph, sizes: list[complex], labelled: bool) -> list[complex]:
    """A row for each distance from the start, with unsafe states and their sink to the right."""
    nodes = graph.nodes
    safe = [number for number, node in enumerate(nodes) if node.kind not in ("unsafe", "sink")]
    rows = [list(row) for _, row in groupby(safe, key=lambda number: nodes[number].depth)]
    columns, widest = _untangled_columns(graph, rows), max(map(len, rows))
    largest = complex(max(size.real for size in sizes), max(size.imag for size in sizes))
    cell = largest + (GAP if labelled else DOT)
    row_height = max(cell.imag, widest * cell.real / WIDEST_SHAPE / len(rows))
    centres: dict[int, complex] = {}
    for depth, row in enumerate(rows):
        # Among dots, a short row is spread out so that its lines can be told apart.
        step = cell.real * (1 if labelled else math.sqrt(widest / len(row)))
        centres |= {number: complex(columns[number] * step, depth * row_height) for number in row}
    if len(safe) < len(nodes):
        corner = complex((widest + 1.5) / 2 * cell.real, 0)
        height = max(len(rows) - 1, 1) * row_height
        centres |= _unsafe_columns(
            graph, centres, corner, height, largest + GAP.real / 2 * (1 + 1j)
        )
    return [centres[number] for number in range(len(nodes))]


def _unsafe_columns(
    graph: StateGraph, safe: dict[int, complex], corner: complex, height: float, cell: complex
) -> dict[int, complex]:
    """Each unsafe state about level with the states that lead to it, and the sink beyond them."""
    levels = defaultdict(list)
    for edge in graph.edges:
        if edge.source in safe and edge.target not in safe:
            levels[edge.target].append(safe[edge.source].imag)
    unsafe = sorted(levels, key=lambda number: fmean(levels[number]))
    column_count = math.ceil(len(unsafe) / (1 + height // cell.imag))
    step = height / max(math.ceil(len(unsafe) / column_count) - 1, 1)
    centres = {
        number: corner + complex(rank % column_count * cell.real, rank // column_count * step)
        for rank, number in enumerate(unsafe)
    }
    return centres | {len(graph.nodes) - 1: corner + complex(column_count * cell.real, height / 2)}


def _untangled_columns(graph: StateGraph, rows: list[list[int]]) -> dict[int, float]:
    """Sort each row by the mean column of its neighbours, sweeping down and up."""

    def centred(row: list[int]) -> dict[int, float]:
        return {number: rank - (len(row) - 1) / 2 for rank, number in enumerate(row)}

    columns = {number: column for row in rows for number, column in centred(row).items()}
    joined = defaultdict(list)
    for edge in graph.edges:
        if edge.source in columns and edge.target in columns:
            joined[edge.source].append(edge.target)
            joined[edge.target].append(edge.source)
    for row in (rows + rows[::-1]) * ORDERING_SWEEPS:
        row.sort(key=lambda number: fmean([columns[other] for other in joined[number]] or [0]))
        columns |= centred(row)
    return columns
