"""What a condition means: linear comparisons of head counts, joined by `and` and `or`."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

ABOARD = -1
"""The boat as a place: its passengers are the last row of the counts."""
HERE = -2
"""Whichever place the condition is tried at; `located` fills it in."""

Counts: TypeAlias = Sequence[Sequence[int]]


class Term(NamedTuple):
    place: int
    kind: int
    factor: int


def merged(terms: Iterable[Term]) -> tuple[Term, ...]:
    """The same sum, sorted, with one term for each place and kind."""
    factors: Counter[tuple[int, int]] = Counter()
    for place, kind, factor in terms:
        factors[place, kind] += factor
    return tuple(Term(*key, factor) for key, factor in sorted(factors.items()) if factor)


def scaled(terms: Iterable[Term], by: int) -> tuple[Term, ...]:
    return tuple(Term(place, kind, factor * by) for place, kind, factor in terms)


def moved(terms: Iterable[Term], place: int) -> tuple[Term, ...]:
    return merged(Term(place, t.kind, t.factor) if t.place == HERE else t for t in terms)


def total(terms: Iterable[Term], counts: Counts) -> int:
    return sum(factor * counts[place][kind] for place, kind, factor in terms)


@dataclass(frozen=True)
class AtLeast:
    """The sum of the terms is at least `bound`."""

    terms: tuple[Term, ...]
    bound: int

    def holds(self, counts: Counts) -> bool:
        return total(self.terms, counts) >= self.bound

    def negated(self) -> "AtLeast":
        return AtLeast(scaled(self.terms, -1), 1 - self.bound)

    def located(self, place: int) -> "AtLeast":
        return AtLeast(moved(self.terms, place), self.bound)

    def all_terms(self) -> list[Term]:
        return list(self.terms)


@dataclass(frozen=True)
class Join:
    """All of the parts hold, or else any of them."""

    needs_all: bool
    parts: tuple["Condition", ...]

    def holds(self, counts: Counts) -> bool:
        return (all if self.needs_all else any)(part.holds(counts) for part in self.parts)

    def negated(self) -> "Join":
        return Join(not self.needs_all, tuple(part.negated() for part in self.parts))

    def located(self, place: int) -> "Join":
        return Join(self.needs_all, tuple(part.located(place) for part in self.parts))

    def all_terms(self) -> list[Term]:
        return [term for part in self.parts for term in part.all_terms()]


Condition: TypeAlias = AtLeast | Join
NEVER = Join(False, ())


def all_of(parts: Iterable[Condition]) -> Join:
    return Join(True, tuple(parts))


def any_of(parts: Iterable[Condition]) -> Join:
    return Join(False, tuple(parts))
