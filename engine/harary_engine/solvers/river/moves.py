"""Compiled move generation: a route's circuit run on 64 loads a word."""

from typing import NamedTuple

import numpy as np

from harary_engine.kernel.jit import Record, inline
from harary_engine.kernel.machine import Words, lowest_bit, shift_right


def words_named(*names: str) -> np.dtype[np.void]:
    return np.dtype([(name, np.int64) for name in names])


WORD_BITS = 64
COMPARE, ALL, ANY = range(3)
EVERYTHING = 0
"""The row of `planes` that holds every load."""


class Route(NamedTuple):
    """`source` and `target` are words of a key; `legal` and `wanted` count from the first step."""

    source: int
    target: int
    first: int
    end: int
    legal: int
    wanted: int


class Step(NamedTuple):
    """From `first` to `end` lie a comparison's terms, or a gate's inputs."""

    operation: int
    first: int
    end: int
    bound: int = 0
    first_plane: int = 0
    plane_count: int = 0


ROUTE, STEP = words_named(*Route._fields), words_named(*Step._fields)
TERM = words_named("word", "shift", "mask", "factor")
# `home` is where the hash table is first asked for the state that the move reaches.
MOVE = words_named("route", "load", "is_wanted", "home")


class Rules(NamedTuple):
    routes: Record
    steps: Record
    terms: Record
    inputs: Words
    planes: Words
    loads: Words
    costs: Words


class Scratch(NamedTuple):
    found: Words
    """The set of loads that each step of the last circuit found."""
    moves: Record
    key: Words


@inline
def _compare(rules: Rules, step: Record, key: Words, out: Words) -> None:
    needed = step.bound
    for index in range(step.first, step.end):
        term = rules.terms[index]
        needed -= term.factor * ((key[term.word] >> term.shift) & term.mask)
    is_in_reach = needed < (1 << step.plane_count)
    everything = rules.planes[EVERYTHING]
    for word in range(len(out)):
        out[word] = everything[word] if is_in_reach else 0
    if needed > 0 and is_in_reach:
        for bit in range(step.plane_count):
            _join(out, rules.planes[step.first_plane + bit], ((needed >> bit) & 1) == 1)


@inline
def _join(out: Words, other: Words, needs_both: bool) -> None:
    if needs_both:
        for word in range(len(out)):
            out[word] &= other[word]
    else:
        for word in range(len(out)):
            out[word] |= other[word]


@inline
def _run_circuit(rules: Rules, route: Record, key: Words, found: Words) -> None:
    everything = rules.planes[EVERYTHING]
    for number in range(route.end - route.first):
        step, out = rules.steps[route.first + number], found[number]
        if step.operation == COMPARE:
            _compare(rules, step, key, out)
            continue
        needs_all = step.operation == ALL
        for word in range(len(out)):
            out[word] = everything[word] if needs_all else 0
        for index in range(step.first, step.end):
            _join(out, found[rules.inputs[index]], needs_all)


@inline
def list_moves(rules: Rules, key: Words, scratch: Scratch) -> int:
    """Put the legal moves from `key` in `scratch.moves`, and return their number."""
    count = 0
    for number in range(len(rules.routes)):
        route = rules.routes[number]
        if not key[route.source] & 1:
            continue
        _run_circuit(rules, route, key, scratch.found)
        for word in range(scratch.found.shape[1]):
            legal, bit = scratch.found[route.legal, word], -1
            while legal:
                skipped = lowest_bit(legal)
                legal, bit = shift_right(shift_right(legal, skipped), 1), bit + skipped + 1
                move = scratch.moves[count]
                move.route, move.load = number, WORD_BITS * word + bit
                move.is_wanted = (scratch.found[route.wanted, word] >> bit) & 1
                count += 1
    return count


@inline
def cross(rules: Rules, key: Words, move: Record, reached: Words) -> None:
    route = rules.routes[move.route]
    for word in range(len(key)):
        reached[word] = key[word]
    for word in range(rules.loads.shape[1]):
        reached[route.source + word] -= rules.loads[move.load, word]
        reached[route.target + word] += rules.loads[move.load, word]


@inline
def move_number(rules: Rules, move: Record) -> int:
    number: int = move.route * len(rules.costs) + move.load
    return number
