"""Who meets whom: the arithmetic of the formats."""

from collections.abc import Collection, Mapping, Sequence
from itertools import combinations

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


def swiss_pairs(
    ranked: Sequence[str], points: Mapping[str, float], met: Collection[frozenset[str]]
) -> list[Pair]:
    """Pair an even number of entrants: the fewest rematches, and then the closest scores."""
    from scipy.optimize import Bounds, LinearConstraint, milp
    from scipy.sparse import coo_array

    if not ranked:
        return []
    edges = list(combinations(range(len(ranked)), 2))
    gaps = [(2 * (points[ranked[a]] - points[ranked[b]])) ** 2 for a, b in edges]
    rematch = len(ranked) * max(gaps) + 1
    costs = [
        gap + rematch * (frozenset((ranked[a], ranked[b])) in met)
        for gap, (a, b) in zip(gaps, edges, strict=True)
    ]
    ends = [end for edge in edges for end in edge]
    incidence = coo_array(([1] * len(ends), (ends, [index // 2 for index in range(len(ends))])))
    once_each = LinearConstraint(incidence, 1, 1)
    chosen = milp(costs, constraints=once_each, integrality=1, bounds=Bounds(0, 1)).x
    return [(ranked[a], ranked[b]) for (a, b), x in zip(edges, chosen, strict=True) if x > 0.5]


def knockout_pairs(seeded: Sequence[str]) -> list[Pair]:
    """The best against the worst. The top seeds sit out as needed to leave a power of two."""
    byes = (1 << (len(seeded) - 1).bit_length()) - len(seeded)
    return fold(seeded[byes:])


def fold(seeded: Sequence[str]) -> list[Pair]:
    """The first with the last, and so on inwards. Of an odd number, the first is left over."""
    playing = seeded[len(seeded) % 2 :]
    return [(playing[index], playing[-1 - index]) for index in range(len(playing) // 2)]
