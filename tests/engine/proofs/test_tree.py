"""Certificates on finite boards: the solver's verify, and wrong ones are refused by name."""

import gzip
import json
import random

import pytest

from harary_engine import HararyError, load_game, solve
from harary_engine.proofs import CertificateError, verify
from harary_engine.proofs.certificate import MAX_BYTES
from tests.support.minimax import minimax, random_positions

LEAST_WINS = {
    "elam:board=1x1": 1,
    "domino:board=2x2": 2,
    "tic:board=4x4": 3,
    "el:board=3x3": 3,
    "skinny:board=7x7": 7,
    "elly:board=4x4": 4,
    "knobby:board=5x5": 4,
    "tippy:board=3x3": 5,
    "l5:board=7x7": 9,
    "y5:board=6x6": 6,
    "n5:board=5x5": 6,
    "fatty:board=4x4,handicap=2": 5,
}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.proof"


def load(path):
    return json.loads(gzip.decompress(path.read_bytes()))


def save(path, certificate):
    path.write_bytes(gzip.compress(json.dumps(certificate).encode(), 1))


def by_hand(game, moves, result, length, steps, **roots):
    header = {"format": "harary-certificate", "version": 1, "game": game, "moves": moves.split()}
    proof = {"steps": steps, "roots": roots}
    return header | {"result": result, "length": length, "kind": "tree", "proof": proof}


def move(cell, then=None):
    return {"type": "move", "cell": cell, "then": then}


def replies(*threats, symmetric=False, **cases):
    return {"type": "replies", "threats": threats, "cases": cases, "symmetric": symmetric}


def pairing(pairs):
    return {"type": "pairing", "pairs": pairs}


@pytest.mark.parametrize(("game", "length"), LEAST_WINS.items())
def test_each_winner_has_a_certificate_on_its_least_board(path, game, length):
    solve(load_game(game), shortest=True, proof=path)
    assert f"{game}, from the start, the first player wins" in verify(path)
    assert load(path)["length"] == length


@pytest.mark.parametrize("game", ["skinny:board=6x6", "snaky:board=8x8,rules=weak"])
def test_hard_draws_have_certificates(path, game):
    solve(load_game(game), proof=path)
    assert verify(path).endswith("it is a draw.")


def test_every_kind_of_game_has_certificates(path):
    for position in random_positions(seed=1, count=150, empty_cells=13):
        solution = solve(position, shortest=True, proof=path)
        verify(path)
        assert (load(path)["result"], load(path)["length"]) == (solution.result, solution.length)


def test_a_finished_game_needs_no_steps(path):
    solve(load_game("domino:board=2x2").position(["a1", "b2", "a2"]), proof=path)
    assert "after a1 b2 a2, the first player wins" in verify(path)
    save(path, load(path) | {"result": "second"})
    with pytest.raises(CertificateError, match="the game is over"):
        verify(path)


def test_a_proof_written_by_hand_verifies(path):
    steps = [pairing("a1-b1 c1-d1 b2-c2 a3-b3 c3-d3 b4-c4")]
    save(path, by_hand("fatty:board=4x4", "", "draw", None, steps, first=0, second=0))
    assert verify(path) == (
        "in fatty:board=4x4, from the start, each player can stop the other from winning, "
        "so it is a draw."
    )


FALSE_DRAWS = [
    ("fatty:board=3x2,rules=weak", [pairing("a1-a2")], "set that needs b1 c1 b2 c2 holds no pair"),
    ("el:board=2x2,rules=weak", [pairing("a1-a2 a1-b1")], "a1-b1 uses a cell again"),
    ("domino:board=2x1,rules=weak", [pairing("a1-a1")], "a1-a1 uses a cell again"),
    ("domino:board=2x1,rules=weak,q=2", [pairing("a1-b1")], "several stones a turn"),
    ("fatty:board=2x2,rules=weak,p=4", [{"type": "potential"}], "several stones a turn"),
    ("domino:board=3x1,rules=weak", [{"type": "potential"}], "not below one half"),
    ("domino:board=3x1,rules=weak", [replies()], "no reply is answered"),
    ("elam:board=1x1,rules=weak", [pairing(""), replies(a1=0)], "a1 wins for the opponent"),
    ("domino:board=3x1,rules=weak", [pairing(""), move("b1", 0)], "it is the opponent's turn"),
    ("domino:board=3x1,rules=weak", [replies(a1=0)], "does not come before it"),
    (
        "domino:board=3x1,rules=weak",
        [pairing(""), move("b1", 0), replies(a1=1, symmetric=True)],
        "the reply b1 is not answered",
    ),
    (
        "domino:board=3x1,rules=weak",
        [pairing(""), move("b1", 0), replies(a1=1, b1=1)],
        r"step 1 \(after b1\) fails: it is used for two different positions",
    ),
]


@pytest.mark.parametrize(("game", "steps", "problem"), FALSE_DRAWS)
def test_a_false_draw_is_refused(path, game, steps, problem):
    save(path, by_hand(game, "", "draw", None, steps, second=len(steps) - 1))
    with pytest.raises(CertificateError, match=problem):
        verify(path)


FALSE_WINS = [
    ("tictactoe", "", [pairing("")], "does not win"),
    ("tictactoe", "", [move("b2")], "b2 does not complete a set"),
    ("tictactoe", "a1 a2 b1 b2", [move("a2")], "'a2' is not an empty cell"),
    ("tictactoe", "a1 a2 b1", [replies("c1", "c3")], "'c3' is not a set"),
    ("tic:board=4x4", "b1 a4 d3 b4 c1", [replies("a1", "d1")], "ignores the threat and wins at c4"),
    ("tic:board=5x1,p=2,q=2", "b1 c1", [replies("a1", "d1")], "only one threat"),
    # Outside the cells of the first player's win, the second has a win of his own.
    (
        "tic:board=4x4",
        "b1 a4 d3 b4 c1",
        [move("a1"), move("d1"), replies(**{"pass": 0, "a1": 1})],
        "the reply c4 is not answered",
    ),
]


@pytest.mark.parametrize(("game", "moves", "steps", "problem"), FALSE_WINS)
def test_a_false_win_is_refused(path, game, moves, steps, problem):
    save(path, by_hand(game, moves, "first", 1, steps, first=len(steps) - 1))
    with pytest.raises(CertificateError, match=problem):
        verify(path)


def test_without_any_one_step_a_proof_fails_and_a_step_is_named(path):
    solve(load_game("elly:board=4x4"), proof=path)
    whole = load(path)
    for number in range(len(whole["proof"]["steps"])):
        cut = json.loads(json.dumps(whole))
        cut["proof"]["steps"][number] = replies()
        save(path, cut)
        with pytest.raises(CertificateError, match=f"step {number} "):
            verify(path)


def mutate(certificate, game, chance):
    """Change the position, the claim or a step, keeping the file well formed."""
    steps, cell = certificate["proof"]["steps"], chance.choice(game.layout.names)
    step, moves = chance.choice(steps), certificate["moves"]
    match chance.randrange(5):
        case 0 | 1 if moves:
            place = chance.randrange(len(moves))
            if cell in moves:
                moves[moves.index(cell)] = moves[place]
            moves[place] = cell
        case 2 if certificate["length"]:
            certificate["length"] -= 1
        case _ if step["type"] == "move":
            step["cell"] = cell
        case _ if step.get("cases"):
            del step["cases"][chance.choice(list(step["cases"]))]
        case _ if step["type"] == "pairing":
            step["pairs"] = " ".join(step.get("pairs", "").split()[1:])


def test_a_mutated_certificate_is_refused_or_still_true(path):
    chance, refused, accepted = random.Random(2), 0, 0
    for position in random_positions(seed=2, count=50, empty_cells=7):
        solve(position, proof=path)
        original = json.dumps(load(path))
        for _ in range(10):
            mutant = json.loads(original)
            mutate(mutant, position.game, chance)
            save(path, mutant)
            try:
                verify(path)
            except CertificateError:
                refused += 1
                continue
            if mutant["moves"] != position.moves:
                accepted += 1
                result, length = minimax(position.game.position(mutant["moves"]))
                assert result == mutant["result"], mutant
                assert result == "draw" or length <= mutant["length"], mutant
    assert refused > 200
    assert accepted > 20


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"version": 2, "novelty": 1}, "format version 2.*upgrade"),
        ({"format": "other"}, "not a certificate"),
        ({"game": "hanoi"}, "not played on a finite board"),
        ({"moves": ["z9"]}, "impossible: move 1"),
        ({"result": "second"}, "needs a strategy for second"),
        ({"length": 3}, "given as 3, but is 4"),
        ({"kind": "os"}, "malformed"),
        ({"proof": {"steps": [], "roots": {"first": 0}}}, "step 0.*missing"),
        ({"proof": {"steps": [{"type": "\x1b[2J"}], "roots": {}}}, r"malformed.*steps\[0\]"),
    ],
)
def test_a_wrong_header_is_refused(path, change, problem):
    solve(load_game("elly:board=4x4"), proof=path)
    save(path, load(path) | change)
    with pytest.raises(CertificateError, match=problem) as refusal:
        verify(path)
    assert str(refusal.value).isprintable()


def test_a_damaged_file_is_refused(path):
    solve(load_game("elly:board=4x4"), proof=path)
    whole = path.read_bytes()
    flipped = whole[:100] + bytes([whole[100] ^ 1]) + whole[101:]
    texts = b"[" * 100_000, b"\xff", b'{"format": "harary-certificate"', b" " * (MAX_BYTES + 1)
    for damaged in (
        b"\xff",
        whole[:-1],
        whole[:50],
        flipped,
        *(gzip.compress(t, 1) for t in texts),
    ):
        path.write_bytes(damaged)
        with pytest.raises(CertificateError, match=r"not a certificate|more than the limit"):
            verify(path)


def test_a_bad_path_is_reported_before_the_search(tmp_path):
    with pytest.raises(HararyError, match="cannot write"):
        solve(load_game("mnk:board=8x8,k=5"), proof=tmp_path / "missing" / "game.proof")
    with pytest.raises(HararyError, match="cannot read"):
        verify(tmp_path / "missing")
