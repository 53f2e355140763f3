"""For each rule of the tree checker, a proof of something false that only that rule stops."""

import json

import pytest

from harary_engine import load_game
from harary_engine.proofs import CertificateError, tree
from harary_engine.proofs.certificate import parse_certificate
from harary_engine.proofs.tree_rules import State, Zone
from harary_engine.proofs.tree_steps import Move, Replies, case_count
from tests.support.minimax import minimax
from tests.support.proofs import tree_certificate, verify_json

POTENTIAL = {"type": "potential"}


def move(cell, then=None, only_blocks=False):
    return {"type": "move", "cell": cell, "then": then, "only_blocks": only_blocks}


def replies(*threats, symmetric=False, **cases):
    """The case `passing` is the one for a pass."""
    cases = {name.removesuffix("ing"): step for name, step in cases.items()}
    return {"type": "replies", "threats": threats, "cases": cases, "symmetric": symmetric}


def pairing(pairs=""):
    return {"type": "pairing", "pairs": pairs}


def certificate(start, result, length, **strategies):
    """`start` is a game and its moves. A step that is given twice is written once, and shared."""
    steps, numbers = [], {}

    def number(step):
        if isinstance(step, dict) and id(step) not in numbers:
            sequels = {"then": number(step["then"])} if "then" in step else {}
            if "cases" in step:
                sequels["cases"] = {name: number(case) for name, case in step["cases"].items()}
            numbers[id(step)] = len(steps)
            steps.append(step | sequels)
        return numbers.get(id(step), step)

    game, _, moves = start.partition(" ")
    roots = {seat: number(step) for seat, step in strategies.items()}
    return tree_certificate(game, moves, result, length, steps, **roots)


def win(start, length, strategy, seat="first"):
    return certificate(start, seat, length, **{seat: strategy})


def hold(start, strategy):
    """A draw of a weak game."""
    return certificate(start, "draw", None, second=strategy)


def is_true(proof):
    result, least_length = minimax(load_game(proof["game"]).position(proof["moves"]))
    return result == proof["result"] and (least_length or 0) <= (proof["length"] or 0)


# The first player wins this with b1, and it is a draw after a1 b1.
DOMINO = "domino:board=3x1,rules=weak"
BLOCK_AT_B1 = move("b1", pairing())
THREAT_AT_C1 = "tictactoe a1 a2 b1 b3"

FALSE_PROOFS = {
    "a draw needs both strategies": (
        certificate("domino:board=3x1", "draw", None, first=move("a1", POTENTIAL)),
        "needs a strategy for first and second",
    ),
    "a finished game has its own result": (
        certificate("domino:board=3x1 b1 a1 c1", "second", 0),
        "the game is over",
    ),
    "the length is the proof's": (win(THREAT_AT_C1, 0, move("c1")), "given as 0, but is 1"),
    "a pairing does not win": (win("tic:board=3x1", 0, pairing("a1-b1")), "does not win"),
    "the potential does not win": (win("tic:board=3x1", 0, POTENTIAL), "does not win"),
    "a shared step has one position": (
        hold(DOMINO, replies(a1=move("b1", end := pairing()), b1=move("a1", end))),
        r"step 0 \(after b1 a1\) fails: it is used for two different positions",
    ),
    "the prover does not move for the opponent": (
        hold(DOMINO, move("a1", BLOCK_AT_B1)),
        "it is the opponent's turn",
    ),
    "the prover does not win out of turn": (
        win("tictactoe a1 b2 b1", 1, move("c1")),
        "it is the opponent's turn",
    ),
    "the opponent does not move for the prover": (
        win("domino:board=4x1,rules=weak,p=2", 2, replies("a1 b1", "c1 d1")),
        "it is the prover's turn",
    ),
    "a last move completes a set": (win("tictactoe", 1, move("b2")), "b2 does not complete a set"),
    "a move is on an empty cell": (
        win("tictactoe a1 a2", 1, move("a2")),
        "'a2' is not an empty cell",
    ),
    "some reply is answered": (
        win("tic:board=4x1 b1 c1", 0, replies(), "second"),
        "no reply is answered",
    ),
    "every reply is answered": (
        hold(DOMINO, replies(a1=BLOCK_AT_B1)),
        "^step 2 fails: the reply b1 is not answered$",
    ),
    "the middle is no mirror image of an end": (
        hold(DOMINO, replies(a1=BLOCK_AT_B1, symmetric=True)),
        "the reply b1 is not answered",
    ),
    "no reply wins": (
        win(
            "domino:board=3x2 a1 c2",
            1,
            replies(b1=move("b2"), a2=move("b2"), b2=move("c1")),
            "second",
        ),
        "the reply b1 wins for the opponent",
    ),
    "a threat is a set": (win("tictactoe a1 a2 b1", 1, replies("c1", "c3")), "'c3' is not a set"),
    "a threat is at most p cells": (
        win("tictactoe a1", 2, replies("b1 c1", "a2 a3")),
        "'b1 c1' is not a set that the prover completes in one turn",
    ),
    "two stones stop two threats": (
        win("tic:board=5x1,p=2,q=2 b1 c1", 1, replies("a1", "d1")),
        "only one threat",
    ),
    "a threat does not stop a win": (
        win("tic:board=4x3 b1 a3 d2 b3 c1", 1, replies("a1", "d1")),
        "ignores the threat and wins at c3",
    ),
    "a winning move's zone has the opponent's wins": (
        win("tic:board=4x3 b1 a3 d2 b3 c1", 1, replies(passing=move("a1"), a1=move("d1"))),
        "the reply c3 is not answered",
    ),
    "every set holds a pair": (hold(DOMINO, pairing("a1-b1")), "needs b1 c1 holds no pair"),
    "pairs are disjoint": (hold(DOMINO, pairing("a1-b1 b1-c1")), "b1-c1 uses a cell again"),
    "a pair is two cells": (hold(DOMINO, pairing("b1-b1")), "b1-b1 uses a cell again"),
    "a pairing needs an answer in this turn": (
        hold("domino:board=2x1,rules=weak,q=2", pairing("a1-b1")),
        "several stones a turn",
    ),
    "a pairing needs an answer in later turns": (
        hold("animal:shape=X..X,board=6x1,rules=weak,p=2", pairing("a1-d1 b1-e1 c1-f1")),
        "several stones a turn",
    ),
    "the potential needs an answer to each stone": (
        hold("tic:board=3x1,rules=weak,q=3", POTENTIAL),
        "several stones a turn",
    ),
    "the potential is below one half": (hold(DOMINO, POTENTIAL), "not below one half"),
    "a step does not refer to itself": (
        hold(DOMINO, replies(a1=0)),
        "step 0 fails: it refers to step 0, which does not come before it",
    ),
    "the length counts the longest threat": (
        win("animal:shape=X.X,board=5x1,rules=weak,p=2 b1 a1", 1, replies("d1", "c1 e1")),
        "given as 1, but is 2",
    ),
    "the length counts the longest case": (
        win("animal:shape=X.X,board=5x1 b1", 1, replies("d1", d1=move("c1", replies("e1", "a1")))),
        "given as 1, but is 2",
    ),
    # A double threat is no answer to a stone that gives the opponent a win of his own.
    "the zone is guarded after threats": (
        win(
            "animal:shape=X..X+XXX,board=6x1,p=2,q=2 c1 d1",
            1,
            replies(passing=replies("f1", "a1"), a1=replies("f1", "b1"), symmetric=True),
        ),
        "the reply b1 is not answered",
    ),
    # Each winning move allows one stone on h1 i1, but the opponent has two to place.
    "a reply that is taken for a pass uses up a level": (
        win(
            "domino:board=9x1,p=2,q=4 a1 c1 e1 g1",
            1,
            replies(
                passing=replies(passing=move("b1"), b1=move("d1")),
                b1=replies(passing=move("d1"), d1=move("f1")),
                d1=replies(passing=move("b1"), b1=move("f1")),
            ),
        ),
        "the reply h1 is not answered",
    ),
    "a zone takes in the zones of its cases": (
        hold(
            "domino:board=2x1,rules=weak,q=2",
            replies(passing=replies(passing=move("a1", pairing()), a1=BLOCK_AT_B1)),
        ),
        "the reply a1 is not answered",
    ),
    "a symmetry keeps the sets, and not only the cells": (
        hold(
            "animal:shape=X./XX+XXX,board=4x2,rules=weak a2 d2 a1 d1 c1",
            move("b1", replies(passing=move("b2", POTENTIAL), symmetric=True)),
        ),
        "the reply b2 is not answered",
    ),
}

TWO_STONES = replies(
    a1=replies(b1=(block := move("c1", pairing())), c1=BLOCK_AT_B1),
    b1=replies(a1=block, c1=move("a1", pairing())),
    c1=replies(a1=BLOCK_AT_B1, b1=move("a1", pairing())),
)
TRUE_PROOFS = {
    "a draw by one pairing for both": certificate(
        "domino:board=2x1", "draw", None, first=(both := pairing("a1-b1")), second=both
    ),
    "a finished win": certificate("domino:board=3x1 b1 a1 c1", "first", 0),
    "a finished draw": certificate("domino:board=2x1 a1 b1", "draw", None),
    "a win for the second player": win("tictactoe a1 a2 b1 b2 a3", 1, move("c2"), "second"),
    "mirror images": hold("domino:board=2x1,rules=weak", replies(a1=BLOCK_AT_B1, symmetric=True)),
    "a step for two orders of moves": hold("tic:board=3x1,rules=weak,q=2", TWO_STONES),
    "a low potential": hold("tic:board=5x1,rules=weak", POTENTIAL),
    "two pairs": hold("animal:shape=X.X,board=4x1,rules=weak", pairing("a1-c1 b1-d1")),
    "a pairing in the prover's long turn": certificate(
        "tic:board=3x1,q=2", "draw", None, first=pairing("a1-b1"), second=TWO_STONES
    ),
    "no set to stop, with two stones a turn": hold("tic:board=3x1,rules=weak,p=2 a1 b1", pairing()),
    "one threat against two stones": win(
        "domino:board=5x1,rules=weak,p=2,q=2 b1 d1", 1, replies("a1", a1=replies("c1", "e1"))
    ),
}


@pytest.mark.parametrize(("proof", "problem"), FALSE_PROOFS.values(), ids=FALSE_PROOFS)
def test_a_false_proof_is_rejected(proof, problem):
    with pytest.raises(CertificateError, match=problem):
        verify_json(proof)


@pytest.mark.parametrize("rule", FALSE_PROOFS)
def test_minimax_refutes_each_false_proof(rule):
    assert not is_true(FALSE_PROOFS[rule][0])


@pytest.mark.parametrize("proof", TRUE_PROOFS.values(), ids=TRUE_PROOFS)
def test_a_true_proof_is_accepted(proof):
    assert verify_json(proof).endswith("a draw.") == (proof["result"] == "draw")
    assert is_true(proof)


@pytest.mark.parametrize(
    ("proof", "problem"),
    [
        (hold(DOMINO, 0), "step 0, where a strategy starts, is missing"),
        (hold(DOMINO, 1), "step 1, where a strategy starts, is missing"),
        (hold(DOMINO, -1), "malformed"),
        (hold(DOMINO, replies(a1=-1)), "malformed"),
        (hold(DOMINO, replies(a1=1)), "it refers to step 1"),
        (hold(DOMINO, replies(z9=pairing())), "'z9' is not an empty cell"),
        (
            hold("tic:board=3x1,rules=weak a1", move("a1", pairing("b1-c1"))),
            "'a1' is not an empty cell",
        ),
        (win("domino:board=3x1 b1 a1 c1", 0, pairing()), "needs a strategy for nobody"),
        (
            win("tic:board=3x2,p=2,q=2 a1 b1 a2 b2", 1, replies("c2"), "second"),
            "ignores the threat and wins at c1",
        ),
        (win("hanoi", 1, move("a1")), "not played on a finite board"),
        (win("tictactoe a1 a1", 1, move("a1")), "impossible: move 2"),
        (win(THREAT_AT_C1, 1, move("c1", only_blocks=True)), "does not complete a set"),
        (hold("domino:board=2x1,rules=weak", replies(a1=BLOCK_AT_B1)), "reply b1 is not answered"),
    ],
)
def test_a_proof_that_makes_no_sense_is_rejected(proof, problem):
    with pytest.raises(CertificateError, match=problem):
        verify_json(proof)


def zones(proof):
    """What the checker works out for each step, in the order of checking."""
    game, seen = load_game(proof["game"]), []

    def note(number, state, proved):
        seen.append(([" ".join(game.cell_names(z)) for z in proved.zone.levels], proved.length))

    tree.check(parse_certificate(json.dumps(proof).encode(), "the proof"), note)
    return seen


@pytest.mark.parametrize(
    ("proof", "levels", "length"),
    [
        (TRUE_PROOFS["a low potential"], ["a1 b1 c1 d1 e1"] * 3, 0),
        (hold("tic:board=4x1,rules=weak", pairing("b1-c1")), ["b1 c1"] * 3, 0),
        (
            hold(
                "skinny:board=4x1,rules=weak",
                replies(passing=pairing("a1-b1"), a1=pairing("c1-d1"), b1=pairing("c1-d1")),
            ),
            ["a1 b1 c1 d1"] * 4,
            0,
        ),
        # There is a level for each cell of the longest set.
        (hold("animal:shape=X.X+XXX,board=3x1,rules=weak", pairing("a1-c1")), ["a1 c1"] * 3, 0),
        (
            win("domino:board=6x1 a1 f1", 1, move("b1")),
            ["b1 e1", "b1 c1 d1 e1"],
            1,
        ),
        # A set that has a cell in the first level needs no guard.
        (win("tic:board=5x1,q=2 a1 b1 e1", 1, move("c1")), ["c1"] * 3, 1),
    ],
)
def test_a_zone_is_as_the_docs_define_it(proof, levels, length):
    assert zones(proof)[-1] == (levels, length)


def test_a_zone_is_guarded_only_after_threats():
    strategy = replies(passing=move("b1", pairing()), b1=move("a1", pairing()))
    assert zones(hold("tic:board=3x1,rules=weak", strategy))[-1][0] == ["a1 b1"] * 3


def test_a_step_with_no_sequel_is_one_case():
    assert case_count(Move("a1"), []) == 1
    assert case_count(Replies({"a1": 0, "b1": 1}), [2, 3]) == 5


def test_a_shared_step_is_checked_once():
    proof = TRUE_PROOFS["a step for two orders of moves"]
    assert len(zones(proof)) == len(proof["proof"]["steps"])


@pytest.mark.parametrize(
    ("unanswered", "reply", "levels"),
    [
        (0b1111, 0, [0b0011, 0b0111, 0b0111]),
        (0b0101, 0, [0b0001, 0b0111, 0b0111]),
        (0b1001, 0, [0b0001, 0b0011, 0b0111]),
        (0b0011, 0b0010, [0b0001, 0b0011, 0b0111]),
    ],
)
def test_a_level_shifts_only_if_it_holds_another_reply_that_is_answered(unanswered, reply, levels):
    zone, case = Zone(0, 3), Zone(0, 3)
    case.levels = [0b0001, 0b0011, 0b0111]
    assert zone.answer(unanswered, reply, case, None) == 0b0001
    assert zone.levels == levels


@pytest.mark.parametrize(
    ("start", "threats", "left"),
    [
        ("domino:board=5x1,rules=weak c1", ["b1", "d1"], ""),
        ("tictactoe a1 b1 a2 b2 c3", ["a3"], "a3"),
        ("tic:board=5x1,rules=weak,p=2,q=2 b1 c1", ["a1"], "a1"),
        ("elam:board=1x1,p=2", ["a1"], "a1"),
        ("tic:board=5x1,rules=weak,q=3 a1 b1 d1", ["c1"], "c1"),
    ],
)
def test_the_threats_worth_naming_each_leave_fewer_replies(start, threats, left):
    name, *moves = start.split()
    game = load_game(name)
    named, replies_left = State.at(game.position(moves), 0).threats()
    assert [" ".join(game.cell_names(cells)) for cells in named] == threats
    assert game.cell_names(replies_left) == left.split()


def test_a_line_may_be_as_deep_as_the_limit_and_no_deeper(monkeypatch):
    proof = TRUE_PROOFS["mirror images"]
    monkeypatch.setattr(tree, "MAX_DEPTH", 2)
    assert verify_json(proof)
    monkeypatch.setattr(tree, "MAX_DEPTH", 1)
    with pytest.raises(CertificateError, match="more than the limit of 1 moves deep"):
        verify_json(proof)
