"""Cards without an index: taking them from a library, merging them, and indexing them anew."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from harary_engine.games.board import Rules
from harary_engine.kernel.bits import NO_CELL, write_masks
from harary_engine.solvers.plane.cards.library import (
    BRANCH,
    BRANCHES,
    CARD,
    CARDS,
    ENTRIES,
    ENTRY,
    INDEX_LOAD,
    LINK,
    LINKS,
    LOCK,
    MAX_STONES,
    MOST_BRANCHES_A_CARD,
    Library,
    index_cards,
    mark_descendants,
)
from harary_engine.solvers.plane.cards.window import MAX_SYMMETRIES, cell_of

LINKS_A_CARD = 4
BRANCHES_A_CARD = 8
ENTRIES_A_CARD = 24
BYTES_A_CARD = (
    CARD.itemsize
    + LINKS_A_CARD * LINK.itemsize
    + BRANCHES_A_CARD * BRANCH.itemsize
    + ENTRIES_A_CARD * ENTRY.itemsize
)
FIRST_CAPACITY = 1 << 13
# Below the point at which `has_room` first fails.
NEARLY_FULL = 0.9


class CardGraph(NamedTuple):
    """Cards with all their descendants, and no index. The first cards are the game's shapes."""

    cards: NDArray[Any]
    links: NDArray[Any]


def shape_graph(rules: Rules) -> CardGraph:
    """A finished shape is a card that needs no move."""
    shapes = sorted({min(rules.grid.orientations(form)) for form in rules.forms})
    cards = np.zeros(len(shapes), CARD)
    masks = [sum(1 << cell_of(*cell) for cell in shape) for shape in shapes]
    write_masks(cards["stones"], masks)
    write_masks(cards["zone"], masks)
    cards["pivot"], cards["work"] = NO_CELL, np.inf
    return CardGraph(cards, np.zeros(0, LINK))


def new_library(
    graph: CardGraph, window: np.void, capacity: int, indexed: NDArray[np.int64] | None = None
) -> Library:
    """`capacity` is a power of two, and is raised until there is room for more than the graph."""
    while 4 * max(len(graph.cards), len(graph.links) // LINKS_A_CARD) > 3 * capacity:
        capacity *= 2
    library = Library(
        np.zeros(capacity, CARD),
        np.zeros(LINKS_A_CARD * capacity, LINK),
        np.zeros(BRANCHES_A_CARD * capacity, BRANCH),
        np.zeros(ENTRIES_A_CARD * capacity, ENTRY),
        np.zeros(LOCK + 1, np.int64),
    )
    library.cards[: len(graph.cards)], library.links[: len(graph.links)] = graph
    library.counts[[CARDS, LINKS]] = len(graph.cards), len(graph.links)
    ranks = np.zeros((MAX_SYMMETRIES, MAX_STONES), np.int64)
    index_cards(library, window, ranks, np.arange(len(graph.cards)) if indexed is None else indexed)
    return new_library(graph, window, 2 * capacity, indexed) if is_nearly_full(library) else library


def is_nearly_full(library: Library) -> bool:
    return _fullness(library) > NEARLY_FULL


def _fullness(library: Library) -> float:
    """The share in use of whichever of its arrays will fill first."""
    room = {
        CARDS: len(library.cards),
        LINKS: len(library.links),
        BRANCHES: INDEX_LOAD * len(library.branches) - MOST_BRANCHES_A_CARD,
        ENTRIES: INDEX_LOAD * len(library.entries),
    }
    return max(float(library.counts[part] / size) for part, size in room.items())


def graph_of(library: Library, numbers: NDArray[np.int64]) -> tuple[CardGraph, NDArray[np.int64]]:
    """These cards and their descendants, and the numbers that these have in the graph."""
    cards = library.cards[: library.counts[CARDS]]
    wanted = cards["height"] == 0
    wanted[numbers] = True
    mark_descendants(library, wanted)
    kept, renumbered = cards[wanted], np.cumsum(wanted) - 1
    counts = kept["link_count"].astype(np.int64)
    starts = np.cumsum(counts) - counts
    links = library.links[np.repeat(kept["first_link"] - starts, counts) + np.arange(counts.sum())]
    kept["first_link"], links["card"] = starts, renumbered[links["card"]]
    return CardGraph(kept, links), renumbered[numbers]


def merged(graphs: list[CardGraph]) -> CardGraph:
    """The cards of all the graphs, each once."""
    numbers: dict[tuple[bytes, bytes, int], int] = {}
    all_cards, all_links, link_count = [], [], 0
    for cards, links in graphs:
        known = len(numbers)
        claims = cards[["stones", "zone", "height"]].tolist()
        renumbered = np.array([numbers.setdefault(claim, len(numbers)) for claim in claims])
        distinct, firsts = np.unique(renumbered, return_index=True)
        all_cards.append(cards[firsts[distinct >= known]])
        all_cards[-1]["first_link"] += link_count
        all_links.append(links.copy())
        all_links[-1]["card"] = renumbered[links["card"]]
        link_count += len(links)
    return CardGraph(np.concatenate(all_cards, dtype=CARD), np.concatenate(all_links))


def best_cards(library: Library, most: int) -> NDArray[np.int64]:
    """The rising numbers of the cards that have saved the most work, or promise to."""
    cards = library.cards[: library.counts[CARDS]]
    worth = cards["work"] * (0.25 + cards["uses"])
    return np.sort(np.argsort(-worth, kind="stable")[:most])


def with_more_room(library: Library, window: np.void, most_cards: int) -> Library:
    """A library of twice the size, or at `most_cards` with its worst evicted."""
    capacity = len(library.cards)
    if capacity < most_cards:
        keep, capacity = capacity, 2 * capacity
    else:
        keep = int(library.counts[CARDS]) // 3
    graph, numbers = graph_of(library, best_cards(library, keep))
    if keep < library.counts[CARDS]:
        graph.cards["uses"] /= 2
    return new_library(graph, window, capacity, numbers)
