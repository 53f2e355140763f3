"""The strong card search, its certificates and their strategies, against the exact search."""

import random

import msgspec
import numpy as np
import pytest

from harary_engine import load_game, solve
from harary_engine.games import SEATS
from harary_engine.kernel.compiler import prepare
from harary_engine.proofs import CertificateError, strong_cards
from harary_engine.proofs.strong_strategy import Strategy
from harary_engine.solvers.common.task import Task
from harary_engine.solvers.strong.certify import certify
from harary_engine.solvers.strong.knowledge import SAVED_ESTIMATE, SAVED_FILING, SHAPE, Knowledge
from harary_engine.solvers.strong.library import CARDS, NO_CARD
from harary_engine.solvers.strong.main_line import main_line
from harary_engine.solvers.strong.prover import Prover
from harary_engine.solvers.strong.storage import add_estimates, estimates_of
from harary_engine.solvers.strong.table import BUCKET_WORDS, WORK_SHIFT
from tests.support.minimax import random_positions


@pytest.fixture(autouse=True)
def compiled():
    prepare("search", "solvers.strong")


def proved(position, attacker, nodes=20_000, **task):
    """The certificate and the main line, or None."""
    prover = Prover(position, Task(**task))
    card = prover.attempt(attacker, nodes)
    if card == NO_CARD:
        return None
    library = prover.library
    return certify(position, attacker, library, card), main_line(position, library, card)


def play_out(strategy, chance):
    """The loser mostly plays in the zone. No promise may be broken."""
    position = strategy.start
    promised = strategy.advise(position).length
    while not position.outcome:
        advice = strategy.advise(position)
        assert 0 < advice.length <= promised
        near = [cell for cell in advice.zone if cell in position.legal_moves]
        promised = advice.length - bool(advice.move)
        replies = near if near and chance.random() < 0.8 else position.legal_moves
        position = position.play(advice.move or chance.choice(replies))
    assert position.outcome.winner == SEATS[strategy.winner]


def test_random_games_are_won_by_cards_just_when_they_are_won():
    chance, wins = random.Random(1), 0
    for position in random_positions(seed=11, count=120, empty_cells=16):
        exact = solve(position, shortest=True)
        for attacker in filter(position.game.rules.builds, (0, 1)):
            is_won = exact.result == SEATS[attacker]
            found = proved(position, attacker, 300_000 if is_won else 2000)
            assert bool(found) == is_won, position
            if found:
                certificate, line = found
                end = position.game.position(position.moves + line)
                assert end.outcome.winner == exact.result
                assert exact.length <= certificate.length
                strategy, wins = Strategy(certificate), wins + 1
                for _ in range(3):
                    play_out(strategy, chance)
    assert wins > 50


@pytest.mark.parametrize("name", ["tippy:board=5x5", "mnk:board=6x5,k=4", "skinny:board=6x6,p=2"])
def test_a_proof_that_is_accepted_for_another_random_position_holds_there(name):
    game, chance, accepted, refused = load_game(name), random.Random(2), 0, 0
    for _ in range(12):
        position = game.position(chance.sample(game.actions, 3 if game.rules.p > 1 else 4))
        found = proved(position, position.player)
        for _ in range(25 if found else 0):
            more = chance.sample(position.legal_moves, 2 * game.rules.p * chance.randint(1, 2))
            other = msgspec.structs.replace(found[0], moves=position.moves + more)
            try:
                strong_cards.check(other)
            except CertificateError:
                refused += 1
            else:
                assert solve(game.position(other.moves)).result == other.result, other.moves
                accepted += 1
    assert min(accepted, refused) > 10


def test_threads_that_share_a_library_make_a_sound_proof():
    position = load_game("gomoku").position(["h8", "i7", "h5", "h7", "j7", "h9"])
    certificate, _ = proved(position, 0, 10_000_000, threads=3)
    assert "first player wins" in strong_cards.check(certificate)


def test_a_full_library_drops_its_cheaper_cards():
    prover = Prover(load_game("gomoku").position(["h8", "a1", "i9", "o1"]), Task(memory_mb=1))
    most = 0
    while (card := prover.attempt(0, 300)) == NO_CARD:
        most = max(most, prover.library.counts[CARDS])
        assert prover.nodes < 1_000_000
    assert prover.library.counts[CARDS] <= prover.most_cards < 1000
    assert strong_cards.check(certify(prover.root, 0, prover.library, card))


def test_a_strategy_has_no_advice_for_another_game():
    position = load_game("tippy:board=5x5").position(["c3", "a1"])
    strategy = Strategy(proved(position, 0)[0])
    move = strategy.advise(position).move
    other = next(cell for cell in position.legal_moves if cell != move)
    assert strategy.advise(position.play(move)).move is None
    assert strategy.advise(position.play(other)) is None
    assert strategy.advise(position.game.start()) is None
    assert strategy.advise(load_game("tippy:board=6x5").position(["c3", "a1"])) is None


def test_two_new_positions_in_a_full_bucket_do_not_drive_each_other_out_for_ever():
    table = np.zeros(BUCKET_WORDS, np.int64)

    def record(work, *keys):
        entries = [(key, work << WORK_SHIFT) for key in keys]
        add_estimates(table, np.array(entries, SAVED_ESTIMATE))

    record(20, 1, 2, 3)
    for key in [4, 5] * 20:
        if key not in estimates_of(table, 1)["key"]:
            record(1, key)
    assert {4, 5} < set(estimates_of(table, 1)["key"])


def test_knowledge_with_more_filings_than_the_library_has_room_for_is_taken_in_whole():
    prover = Prover(load_game("gomoku").start(), Task())
    filings = np.zeros(len(prover.library.filings) + 100, SAVED_FILING)
    filings["key"], filings["work"] = np.arange(len(filings)) << 40, 1000
    one_shape = np.array([2], np.int32), np.array([SHAPE, 0], np.int32)
    prover.receive(Knowledge(*one_shape, filings, np.zeros(0, SAVED_ESTIMATE)))
    prover.attempt(0, 10)
    assert np.isin(filings["key"], prover.knowledge().filings["key"]).all()
