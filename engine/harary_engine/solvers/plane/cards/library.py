"""How the cards are stored, and indexed so that all that fit a position are quickly found.

The index is a trie over a card's stones, kept in a hash table. A card is entered once for each of
its stones as the anchor, by the ranks of the others around it, nearest first, under the symmetry
that makes those ranks least. Readers take no lock: whatever they meet in the index, they check
against the card itself.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from harary_engine.kernel.bits import Bits, with_bits
from harary_engine.kernel.jit import Record, inline, kernel, routine
from harary_engine.kernel.machine import Words
from harary_engine.kernel.words import is_stopped, scramble
from harary_engine.solvers.plane.cards.window import CELL_SET, NEAR, ORIGIN

MAX_STONES = 48
"""Of Maker's in a position, and so in a card."""
MOST_BRANCHES_A_CARD = MAX_STONES**2
INDEX_LOAD = 0.75
NO_CARD = -1
ROOT_KEY = 1
ALL_NEAR = -1

CARD = np.dtype(
    [
        ("stones", CELL_SET),
        ("zone", CELL_SET),
        ("cost", np.float32),
        ("work", np.float32),  # the nodes that it took to find
        ("uses", np.float32),
        ("first_link", np.int32),
        ("link_count", np.int16),
        ("pivot", np.int16),
        ("height", np.int16),
    ],
    align=True,
)
# A child of a card: another card under a symmetry, then shifted by a point.
LINK = np.dtype([("card", np.int32), ("symmetry", np.int16), ("shift", np.int16)])
BRANCH = np.dtype(
    [
        ("key", np.int64),
        ("needed", np.int64),  # the near cells in the zone of every card here and beyond
        ("onward", np.int64),  # the next stones' ranks, modulo 64
        ("first_entry", np.int32),
        ("entry_count", np.int32),
    ]
)
ENTRY = np.dtype(
    [("near_zone", np.int64), ("card", np.int32), ("anchor", np.int16), ("symmetry", np.int16)]
)
CARDS, LINKS, BRANCHES, ENTRIES, LOCK = range(5)


class Library(NamedTuple):
    cards: NDArray[Any]
    """Each card's children come before it."""
    links: NDArray[Any]
    branches: NDArray[Any]
    entries: NDArray[Any]
    counts: Words
    """How many of each are in use, and the writers' lock."""


@inline
def key_beyond(key: int, rank: int) -> int:
    return scramble(key + rank) | 1


@inline
def home_of(branches: NDArray[Any], key: int) -> int:
    return (key >> 1) & (len(branches) - 1)


@inline
def find_branch(branches: NDArray[Any], key: int) -> int:
    """Linear probing: the place of `key`, or else the free one where it belongs."""
    place = home_of(branches, key)
    while branches[place].key != key and branches[place].key != 0:
        place = (place + 1) & (len(branches) - 1)
    return place


@routine
def list_ranks(ranks: NDArray[Any], window: Record, stones: Bits, anchor: int, view: int) -> int:
    """The rising ranks of the other stones around `anchor`. Returns how many there are."""
    count = 0
    for stone in stones:
        if stone != anchor:
            rank = window.rank[ORIGIN + window.point[view, stone] - window.point[view, anchor]]
            place = count
            while place and ranks[place - 1] > rank:
                ranks[place] = ranks[place - 1]
                place -= 1
            ranks[place] = rank
            count += 1
    return count


@inline
def _least_view(ranks: NDArray[Any], window: Record, stones: Bits, anchor: int) -> int:
    least = 0
    for view in range(window.symmetry_count):
        for i in range(list_ranks(ranks[view], window, stones, anchor, view)):
            if ranks[view, i] != ranks[least, i]:
                least = view if ranks[view, i] < ranks[least, i] else least
                break
    return least


@inline
def _near_zone(window: Record, zone: Bits, anchor: int, view: int) -> int:
    near = 0
    for cell in zone:
        rank = window.rank[ORIGIN + window.point[view, cell] - window.point[view, anchor]]
        near |= 1 << rank if rank < NEAR else 0
    return near


@inline
def _branch_for(library: Library, key: int, near_zone: int) -> Record:
    branch = library.branches[find_branch(library.branches, key)]
    if branch.key == 0:
        branch.key, branch.needed = key, ALL_NEAR
        library.counts[BRANCHES] += 1
    branch.needed &= near_zone
    return branch


@inline
def _new_entry(library: Library, branch: Record) -> Record:
    """A branch's entries lie together, and move to twice the room whenever they fill theirs."""
    count, entries = branch.entry_count, library.entries
    if (count & (count - 1)) == 0:
        start = library.counts[ENTRIES]
        for i in range(count):
            entries[start + i] = entries[branch.first_entry + i]
        branch.first_entry = start
        library.counts[ENTRIES] += max(1, 2 * count)
    return entries[branch.first_entry + count]


@inline
def has_room(library: Library, links: int) -> bool:
    counts = library.counts
    return bool(
        counts[CARDS] < len(library.cards)
        and counts[LINKS] + links <= len(library.links)
        and counts[BRANCHES] + MOST_BRANCHES_A_CARD < INDEX_LOAD * len(library.branches)
        and counts[ENTRIES] < INDEX_LOAD * len(library.entries)
    )


@routine
def index_card(library: Library, window: Record, ranks: NDArray[Any], number: int) -> None:
    """The caller holds the lock, and has seen that there is room. `ranks` is scratch space."""
    card = with_bits(library.cards)[number]
    for anchor in card.stones:
        view = _least_view(ranks, window, card.stones, anchor)
        near_zone, key = _near_zone(window, card.zone, anchor, view), ROOT_KEY
        branch = _branch_for(library, key, near_zone)
        for i in range(len(card.stones) - 1):
            branch.onward |= 1 << (ranks[view, i] & 63)
            key = key_beyond(key, ranks[view, i])
            branch = _branch_for(library, key, near_zone)
        if library.counts[ENTRIES] + 2 * branch.entry_count + 1 > len(library.entries):
            return
        entry = _new_entry(library, branch)
        entry.near_zone, entry.card, entry.anchor, entry.symmetry = near_zone, number, anchor, view
        branch.entry_count += 1


@kernel
def index_cards(
    library: Library, window: Record, ranks: NDArray[Any], numbers: NDArray[np.int64], stop: Words
) -> None:
    for number in numbers:
        if is_stopped(stop):
            return
        if has_room(library, 0):
            index_card(library, window, ranks, number)


@kernel
def mark_descendants(cards: NDArray[Any], links: NDArray[Any], wanted: NDArray[np.bool_]) -> None:
    for number in range(len(wanted) - 1, -1, -1):
        if wanted[number]:
            card = cards[number]
            for link in range(card.first_link, card.first_link + card.link_count):
                wanted[links[link].card] = True
