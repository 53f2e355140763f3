"""Certificates on finite boards: the solver's verify, and altered ones do not."""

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


def test_without_any_one_step_a_proof_fails_and_a_step_is_named(path):
    solve(load_game("elly:board=4x4"), proof=path)
    whole = load(path)
    for number in range(len(whole["proof"]["steps"])):
        cut = json.loads(json.dumps(whole))
        cut["proof"]["steps"][number] = {"type": "replies"}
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
