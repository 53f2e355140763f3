from itertools import islice

import numpy as np
import pytest

from harary_engine import Stop, load_game
from harary_engine.kernel.bits import read_mask
from harary_engine.kernel.compiler import prepare
from harary_engine.proofs.cards import work_out
from harary_engine.solvers.common.task import Task
from harary_engine.solvers.plane.cards import shrinking
from harary_engine.solvers.plane.cards.contexts import contexts_of
from harary_engine.solvers.plane.cards.export import as_card_proof
from harary_engine.solvers.plane.cards.prover import Prover
from harary_engine.solvers.plane.cards.searcher import Goal
from harary_engine.solvers.plane.cards.shrinking import shrunk, simpler_proofs
from harary_engine.solvers.plane.cards.solver import opening_goal


# Rounding decides which proof is found, and with handicap 2 it may have no card to spare.
@pytest.fixture(scope="module", params=["l5:board=plane", "snaky:board=plane,handicap=1"])
def found(request):
    prepare("solvers.plane.cards")
    game = load_game(request.param)
    prover = Prover(game.rules, Task())
    return game, prover, prover.prove(opening_goal(game, None))


def last_card(game, graph):
    return work_out(game, as_card_proof(graph))[-1]


def test_every_card_fits_its_context_and_some_have_room_to_spare(found):
    _, prover, proof = found
    root = Goal(read_mask(proof.cards[-1]["stones"]))
    ranks = np.random.default_rng(0).random(len(proof.cards))
    spare = 0
    for number, (goal, _, _) in contexts_of(proof, root, prover.window, ranks, Stop()).items():
        card = proof.cards[number]
        stones, zone = read_mask(card["stones"]), read_mask(card["zone"])
        assert not stones & ~goal.stones and not zone & goal.blocked
        assert card["height"] <= goal.most_stones - goal.stones.bit_count()
        spare += (zone | goal.blocked).bit_count() < 441
    assert spare > 1


def test_a_shrunk_proof_has_fewer_cards_and_says_no_less(found):
    game, prover, proof = found
    smaller = shrunk(proof, prover, Stop())
    old, new = last_card(game, proof), last_card(game, smaller)
    assert len(smaller.cards) < len(proof.cards)
    assert len(new.stones) <= len(old.stones) and len(new.zone) <= len(old.zone)
    assert new.length <= old.length


def test_searching_sweeps_go_below_what_shrinking_reaches(found):
    game, prover, proof = found
    small = shrunk(proof, prover, Stop())
    proofs = list(islice(simpler_proofs(small, prover, 0, Stop()), 30))
    sizes = [len(each.cards) for each in proofs]
    assert sizes == sorted(sizes, reverse=True) and sizes[-1] < len(small.cards)
    old, new = last_card(game, small), last_card(game, proofs[-1])
    assert len(new.stones) <= len(old.stones) and new.length <= old.length


def test_a_simpler_proof_may_be_longer_by_the_extra_moves_and_no_more(found):
    game, prover, proof = found
    lengths = {
        last_card(game, each).length
        for each in islice(simpler_proofs(proof, prover, 0, Stop(), extra_moves=1), 15)
    }
    assert max(lengths) <= last_card(game, proof).length + 1


def test_a_sweep_that_runs_out_of_room_keeps_the_proof(found, monkeypatch):
    _, prover, proof = found
    new_library = shrinking.card_graphs.new_library

    def cramped(*arguments):
        library = new_library(*arguments)
        return library._replace(cards=library.cards[:4])

    monkeypatch.setattr(shrinking.card_graphs, "new_library", cramped)
    assert shrunk(proof, prover, Stop()) is proof
