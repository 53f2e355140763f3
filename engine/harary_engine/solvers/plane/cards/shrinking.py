"""Proof minimisation: rebuilding a proof with fewer cards.

The search keeps every card that it makes, and its proof holds many that do much the same job. Here
the win is played out once more, with the search's cards only to name Maker's moves. A card is made
just where none of the new ones fits, and from the smallest zones at hand.
"""

from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from harary_engine.kernel.bits import read_mask
from harary_engine.solvers.plane.cards import card_graphs
from harary_engine.solvers.plane.cards.card_graphs import FIRST_CAPACITY, CardGraph
from harary_engine.solvers.plane.cards.library import Library
from harary_engine.solvers.plane.cards.prover import Prover
from harary_engine.solvers.plane.cards.searcher import Goal
from harary_engine.solvers.plane.cards.state import BUCKET, NODE
from harary_engine.solvers.plane.cards.window import CELLS
from harary_engine.stop import Stop, StoppedError

WHOLE_WINDOW = (1 << CELLS) - 1
# How far, as a logarithm, noise stretches the size of each card at a random restart.
NOISE = 0.3
GUIDE_PARTS = 4


class _AbandonedError(Exception):
    """The time or the room for a rebuild ran out."""


def shrunk(proof: CardGraph, prover: Prover, stop: Stop, keeps_trying: bool) -> CardGraph:
    """A proof whose last card says no less than that of `proof`.

    With `keeps_trying`, it rebuilds the proof with random restarts until `stop` is set.
    """
    last = proof.cards[-1]
    stones = read_mask(last["stones"])
    most_stones = stones.bit_count() + int(last["height"])
    start = Goal(stones, WHOLE_WINDOW - read_mask(last["zone"]), most_stones=most_stones)
    start = start.after(int(last["pivot"]))
    with suppress(_AbandonedError, StoppedError):
        stop.check()
        # The guide is a second library, so it gets only the best part of the first.
        best = prover.knowledge(prover.limits.most_cards // GUIDE_PARTS).graph
        known, limits = card_graphs.merged([best, proof], stop), _limits(prover, stop)
        guide = card_graphs.new_library(known, limits, FIRST_CAPACITY)
        prices = sizes = _tree_sizes(card_graphs.contents(guide), stop)
        random = np.random.default_rng(0)
        while True:
            rebuilt = _Rebuild(proof, prover, guide, prices, stop).proof_of(start)
            proof = min(rebuilt, proof, key=lambda graph: len(graph.cards))
            if not keeps_trying:
                break
            prices = sizes * random.lognormal(0, NOISE, len(sizes))
    return proof


def _limits(prover: Prover, stop: Stop) -> card_graphs.Limits:
    return prover.limits._replace(stop=stop)


def _tree_sizes(graph: CardGraph, stop: Stop) -> NDArray[np.float64]:
    """How many cards each would take, if no two branches shared any."""
    sizes, children = list[float](), graph.links["card"].tolist()
    for first, count in card_graphs.rows(graph.cards[["first_link", "link_count"]], stop):
        sizes.append(1.0 + sum(sizes[child] for child in children[first : first + count]))
    return np.array(sizes)


class _Rebuild:
    def __init__(
        self,
        proof: CardGraph,
        prover: Prover,
        guide: Library,
        prices: NDArray[np.float64],
        stop: Stop,
    ) -> None:
        shapes = CardGraph(proof.cards[proof.cards["height"] == 0], proof.links[:0])
        room = max(FIRST_CAPACITY, 8 << len(proof.cards).bit_length())
        self._rebuilt, self._guide = (
            card_graphs.new_library(shapes, _limits(prover, stop), room),
            guide,
        )
        self._searcher, self._shared = prover.searcher, prover.shared(stop)
        self._prices, self._stop = prices, stop

    def proof_of(self, start: Goal) -> CardGraph:
        return card_graphs.proof_of(self._rebuilt, self._answer_replies(start))

    def _look_up(self, library: Library, goal: Goal) -> int | None:
        shared = self._shared._replace(library=library, table=np.zeros(BUCKET, NODE))
        card = self._searcher.search(shared, goal, 0).card
        if self._stop.is_set() or self._searcher.is_library_full:
            raise _AbandonedError
        return card

    def _answer_replies(self, goal: Goal) -> int:
        """The likeliest reply goes first, since its card tends to answer the others too."""
        while (card := self._look_up(self._rebuilt, goal)) is None:
            after_reply = goal.after(next(iter(self._searcher.open_moves())))
            self._look_up(self._guide, after_reply)
            moves = self._searcher.matched_moves(self._guide, self._shared.window)
            if not moves:
                raise _AbandonedError
            _, move = min(moves, key=lambda match: self._prices[match[0]])
            self._answer_replies(after_reply.after(move))
        return card
