"""Whatever the tree checker can be brought to accept is true, and what is true can be proved.

The search knows none of the checker's rules. It offers every kind of step, whoever is to move,
and keeps the first that is accepted. So a missing rule leads it to a false proof.
"""

import random
from contextlib import suppress
from itertools import combinations
from typing import NamedTuple

import msgspec
import pytest
from msgspec.structs import replace

from harary_engine import GameError, load_game
from harary_engine.games import SEATS
from harary_engine.proofs import CertificateError
from harary_engine.proofs.tree import Checker, Proved, UnansweredError
from harary_engine.proofs.tree_rules import State
from harary_engine.proofs.tree_steps import PASS, Move, Pairing, Potential, Replies
from tests.support.minimax import minimax
from tests.support.proofs import tree_certificate, verify_json

TO_BE_FOUND = -1


class Found(NamedTuple):
    number: int
    proved: Proved


class OneStep(Checker):
    """Checks a step, and has the search find each step that it refers to."""

    def __init__(self, step, search):
        super().__init__([step], search.game, search.must_win)
        self.search, self.sequels = search, []

    def check(self, number, state):
        if number != TO_BE_FOUND:
            return super().check(number, state)
        if not (found := self.search.prove(state)):
            raise CertificateError("no step is accepted there")
        self.sequels.append(found.number)
        return found.proved


class Search:
    def __init__(self, game, must_win, steps, with_threats):
        """Without threats, the replies to them are told apart by the zones alone."""
        self.game, self.must_win, self.steps, self.known = game, must_win, steps, {}
        self.with_threats = with_threats

    def prove(self, state):
        if state.key not in self.known:
            self.known[state.key] = None
            for step in self.candidates(state):
                with suppress(CertificateError):
                    self.known[state.key] = self.accepted(step, state)
                    break
        return self.known[state.key]

    def candidates(self, state):
        names = self.game.cell_names
        yield Potential()
        yield Pairing(" ".join("-".join(pair) for pair in self.some_pairs(state)))
        yield from (Move(cell) for cell in names(state.live))
        nearest = [" ".join(names(cells)) for cells in sorted({*state.own_sets}, key=int.bit_count)]
        for count in (2, 1) if self.with_threats else ():
            for threats in combinations(nearest[:3], count):
                yield Replies({}, list(threats), symmetric=True)
        for cell in [PASS, *names(state.live)[:1]]:
            yield Replies({cell: TO_BE_FOUND}, symmetric=True)
        yield from (Move(cell, TO_BE_FOUND) for cell in names(state.live))

    def some_pairs(self, state):
        """Two cells of each set, though they may be in another pair."""
        pairs = []
        for cells in map(self.game.cell_names, state.opposing_sets):
            if not any({*pair} <= {*cells} for pair in pairs):
                pairs.append((cells[0], cells[-1]))
        return pairs

    def accepted(self, step, state):
        """Add a case for each reply that the checker asks about, until it is content."""
        checker = OneStep(step, self)
        try:
            proved = checker.check(0, state)
        except UnansweredError as error:
            reply = self.game.cell_names(error.replies)[0]
            return self.accepted(replace(step, cases=step.cases | {reply: TO_BE_FOUND}), state)
        if isinstance(step, Replies):
            step = replace(step, cases=dict(zip(step.cases, checker.sequels, strict=True)))
        elif checker.sequels:
            step = replace(step, then=checker.sequels[0])
        self.steps.append(step)
        return Found(len(self.steps) - 1, proved)


def certificate_of(position, result, with_threats):
    """A certificate that claims `result`, if the checker accepts the steps of one."""
    game, steps, roots, length = position.game, [], {}, None
    holders = [player for player in (0, 1) if game.rules.builds(1 - player)]
    for prover in holders if result == "draw" else [SEATS.index(result)]:
        search = Search(game, result != "draw", steps, with_threats)
        if not (found := search.prove(State.at(position, prover))):
            return None
        roots[SEATS[prover]] = found.number
        length = None if result == "draw" else found.proved.length
    moves = " ".join(position.moves)
    return tree_certificate(game.name, moves, result, length, msgspec.to_builtins(steps), **roots)


def small_position(chance, p, empty_cells):
    while True:
        shapes = chance.choice(["XX", "XXX", "X./XX", "X.X", "XXX+X./XX", "XX/XX", "XXX/.X."])
        options = {
            "board": chance.choice(["3x2", "3x3", "4x2", "4x3", "5x2", "7x1"]),
            "rules": chance.choice(["strong", "strong", "weak"]),
            "handicap": chance.choice([0, 0, 1]),
            "p": p,
            "q": chance.choice([1, 1, 2]),
        }
        name = ",".join([f"animal:shape={shapes}", *(f"{k}={v}" for k, v in options.items())])
        with suppress(GameError):
            position = load_game(name).start()
            while len(position.legal_moves) > empty_cells:
                position = position.play(chance.choice(position.legal_moves))
            if not position.outcome:
                return position


def only_provable_result(position, with_threats):
    truth, least_length = minimax(position)
    for result in (*SEATS, "draw"):
        certificate = certificate_of(position, result, with_threats)
        assert bool(certificate) == (result == truth), (result, position.moves, certificate)
        if certificate:
            verify_json(certificate)
            assert truth == "draw" or certificate["length"] >= least_length, certificate
    return truth


@pytest.mark.parametrize("p", [1, 2, 3])
def test_on_random_games_exactly_the_true_result_can_be_proved(p):
    chance = random.Random(p)
    positions = [small_position(chance, p, chance.randint(4, 6)) for _ in range(50)]
    results = {only_provable_result(each, chance.random() < 0.7) for each in positions}
    assert results == {*SEATS, "draw"}


@pytest.mark.parametrize("with_threats", [True, False])
@pytest.mark.parametrize(
    "start",
    ["animal:shape=X..X+XXX,board=6x1,p=2,q=2 c1 d1", "domino:board=9x1,p=2,q=4 a1 c1 e1 g1"],
)
def test_minimax_agrees_where_the_opponent_wins_outside_the_provers_cells(start, with_threats):
    """Only a zone's later levels see such a win, and few small positions have one."""
    game, *moves = start.split()
    assert only_provable_result(load_game(game).position(moves), with_threats) == "second"
