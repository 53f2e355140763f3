"""Taking knowledge out of a library and a table, and putting it into them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from harary_engine.kernel.jit import Record, kernel
from harary_engine.kernel.machine import Words
from harary_engine.kernel.records import widen
from harary_engine.kernel.words import is_stopped
from harary_engine.solvers.strong.cards import add_card
from harary_engine.solvers.strong.knowledge import (
    FIRST_CHILD,
    SAVED_ESTIMATE,
    SAVED_FILING,
    Knowledge,
)
from harary_engine.solvers.strong.library import CARDS, FILINGS, NO_CARD, Library, file_card
from harary_engine.solvers.strong.table import (
    WORK_SHIFT,
    pack_estimate,
    probe,
    record_work,
    unpack_estimate,
)

Numbers = NDArray[np.int32]


@kernel
def _spread_worth(library: Library, worth: NDArray[np.float32]) -> None:
    """Make each card worth as much as any card that uses it."""
    for card in range(len(worth) - 1, -1, -1):
        record = library.cards[card]
        for i in range(FIRST_CHILD, record.length if worth[card] else 0):
            child = library.recipes[record.start + i]
            if child >= 0:
                worth[child] = max(worth[child], worth[card])


@kernel
def _copy_recipes(library: Library, renumbered: Numbers, numbers: Numbers) -> None:
    written = 0
    for card in range(len(renumbered)):
        record = library.cards[card]
        for i in range(record.length if renumbered[card] != NO_CARD else 0):
            number = library.recipes[record.start + i]
            numbers[written] = renumbered[number] if i >= FIRST_CHILD and number >= 0 else number
            written += 1


@kernel
def add_cards(
    state: Record,
    thread: Record,
    library: Library,
    flag: Words,
    knowledge: Knowledge,
    cards: Numbers,
) -> bool:
    """`cards` is room for a number a recipe. Returns False if it was stopped or ran out of room."""
    read = 0
    for recipe in range(len(knowledge.lengths)):
        length = widen(knowledge.lengths[recipe])
        for i in range(length):
            number = knowledge.numbers[read + i]
            thread.recipe[i] = cards[number] if i >= FIRST_CHILD and number >= 0 else number
        read += length
        cards[recipe] = add_card(state, thread, library, length)
        if cards[recipe] == NO_CARD or is_stopped(flag):
            return False
    for filing in knowledge.filings:
        if not file_card(library, filing.key, widen(cards[filing.card]), float(filing.work)):
            return False
    return True


@kernel
def add_estimates(table: Words, estimates: NDArray[Any]) -> None:
    for estimate in estimates:
        cost, work = unpack_estimate(estimate.entry)
        record_work(table, estimate.key, cost, work)


@kernel
def list_subtree(
    state: Record, table: Words, least_work: int, steps: Words, estimates: NDArray[Any]
) -> int:
    """From the position with the first key and step, list those that have had `least_work`.

    It goes breadth first until the arrays are full, and returns the count. Some may repeat.
    """
    read, count = 0, 1
    while read < count:
        parent, step = estimates[read], steps[read]
        parent.entry = pack_estimate(probe(table, parent.key))
        passed = parent.key ^ state.step_keys[step] ^ state.step_keys[step + 1]
        for cell in range(-1, state.cell_count):
            key = passed if cell < 0 else passed ^ state.stone_keys[state.owner[step], cell]
            if count < len(steps) and probe(table, key).work >= least_work:
                estimates[count].key, steps[count] = key, step + 1
                count += 1
        read += 1
    return count


def costliest_cards(
    library: Library, most: int, least_work: int = 1, key: int | None = None
) -> Knowledge:
    """At most this many cards: those that took the most work, with all that they rest on.

    With a `key`, they are chosen from those filed under it. Other threads may go on searching
    meanwhile.
    """
    filings = library.filings[1 : library.counts[FILINGS]].copy()
    worth = np.zeros(library.counts[CARDS], np.float32)
    chosen = filings if key is None else filings[filings["key"] == key]
    np.maximum.at(worth, chosen["card"], chosen["work"])
    _spread_worth(library, worth)
    is_kept = worth >= least_work
    if len(worth) > most:
        is_kept &= worth > np.partition(worth, -most - 1)[-most - 1]
    renumbered = np.where(is_kept, np.cumsum(is_kept) - 1, NO_CARD).astype(np.int32)
    lengths = library.cards["length"][: len(is_kept)][is_kept]
    numbers = np.empty(lengths.sum(), np.int32)
    _copy_recipes(library, renumbered, numbers)
    # A card that is filed very often keeps its newest filings.
    filings = filings[is_kept[filings["card"]]][-2 * most :]
    saved = filings[["key", "card", "work"]].astype(SAVED_FILING)
    saved["card"] = renumbered[saved["card"]]
    return Knowledge.empty()._replace(lengths=lengths, numbers=numbers, filings=saved)


def added_work(estimates: NDArray[Any], earlier: NDArray[Any]) -> NDArray[Any]:
    """The estimates that have had more work since the `earlier` ones, with only that work."""
    _, here, there = np.intersect1d(estimates["key"], earlier["key"], return_indices=True)
    added = estimates.copy()
    added["entry"][here] -= earlier["entry"][there] >> WORK_SHIFT << WORK_SHIFT
    return added.compress(added["entry"] >> WORK_SHIFT > 0)


def estimates_of(table: Words, least_work: int) -> NDArray[Any]:
    slots = table.view(SAVED_ESTIMATE)
    estimates: NDArray[Any] = slots[slots["entry"] >= least_work << WORK_SHIFT]
    estimates["key"] ^= estimates["entry"]
    return estimates
