"""Who meets whom: the arithmetic of the formats."""

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations

_MOST_ATTEMPTS = 100_000

Pair = tuple[str, str]
"""Two entrants. Where the number of games is odd, the first has the extra first move."""


def all_pairs(entrants: Sequence[str]) -> list[Pair]:
    """Every pair, by the circle method, so that consecutive games have different players."""
    size = len(entrants)
    circle = size - 1 + size % 2

    def turn(pair: tuple[int, int]) -> int:
        low, high = pair
        return (2 * low if high == circle else low + high) % circle

    return [
        (entrants[low], entrants[high]) if (low + high) % 2 else (entrants[high], entrants[low])
        for low, high in sorted(combinations(range(size), 2), key=turn)
    ]


def swiss_pairs(ranked: Sequence[str], met: Collection[frozenset[str]]) -> list[Pair]:
    """Pair an even number from the top: each takes the next that leaves no rematch to the rest.

    Where there is no such pairing, or it is too hard to find, each takes the next not yet met.
    """
    attempts = iter(range(_MOST_ATTEMPTS))

    def search(left: Sequence[str]) -> list[Pair] | None:
        if not left:
            return []
        for other, _ in zip(strangers(left), attempts, strict=False):
            rest = search([entrant for entrant in left[1:] if entrant != other])
            if rest is not None:
                return [(left[0], other), *rest]
        return None

    def strangers(left: Sequence[str]) -> Iterator[str]:
        return (other for other in left[1:] if frozenset((left[0], other)) not in met)

    if (pairs := search(ranked)) is None:
        pairs, left = [], list(ranked)
        while left:
            pairs.append((left[0], next(strangers(left), left[1])))
            left = [entrant for entrant in left if entrant not in pairs[-1]]
    return pairs


def knockout_pairs(seeded: Sequence[str]) -> list[Pair]:
    """The best against the worst. The top seeds sit out as needed to leave a power of two."""
    byes = (1 << (len(seeded) - 1).bit_length()) - len(seeded)
    return fold(seeded[byes:])


def fold(seeded: Sequence[str]) -> list[Pair]:
    """The first with the last, and so on inwards. Of an odd number, the first is left over."""
    playing = seeded[len(seeded) % 2 :]
    return [(playing[index], playing[-1 - index]) for index in range(len(playing) // 2)]
