import random

import pytest
from msgspec.structs import replace

from harary_engine import load_game
from harary_engine.proofs import CertificateError, verify
from harary_engine.proofs.certificate import Certificate, encode_proof, write_certificate
from harary_engine.proofs.paving import Paving

BRICKS = Paving(2, 2, (((0, 0), (1, 0)), ((1, 1), (2, 1))))
BASKET = Paving(
    4,
    4,
    tuple(
        pair
        for x, y in ((0, 0), (2, 2))
        for i in (0, 1)
        for pair in (((x, y + i), (x + 1, y + i)), ((x + 2 + i, y), (x + 2 + i, y + 1)))
    ),
)


@pytest.fixture
def check(tmp_path):
    def check(game, paving, **changes):
        honest = Certificate(game=game, result="draw", kind="paving", proof=encode_proof(paving))
        write_certificate(tmp_path / "proof", replace(honest, **changes))
        return verify(tmp_path / "proof")

    return check


def test_the_claim_names_the_game_and_the_period(check):
    claim = check("FATTY:board=plane", BRICKS)
    assert claim.startswith("fatty:board=plane is a draw")
    assert "period 2x2" in claim
    assert "period 4x4" in check("i5:board=plane", BASKET)


def test_an_extra_stone_calls_for_an_extra_pair(check):
    assert check("animal:shape=XXX/XXX/XXX,board=plane,handicap=2", BRICKS)
    with pytest.raises(CertificateError, match=r"holds 3 .* needs 4"):
        check("animal:shape=XXX/XXX/XXX,board=plane,handicap=2,q=2", BRICKS)


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        ("skinny:board=plane", "winning set"),
        ("fatty+tippy:board=plane", "winning set"),
        ("fatty:board=plane,handicap=1", "needs 2"),
        ("fatty:board=plane,q=2", "needs 2"),
        ("fatty:board=plane,handicap=3", "needs 4"),
        ("fatty:board=plane,p=4", "several stones"),
        ("fatty:board=plane,grid=hex", "winning set"),
        ("fatty:board=5x5,wrap=torus", "about board=plane"),
        ("hanoi", "about board=plane"),
        ("fatti:board=plane", "cannot be used"),
    ],
)
def test_a_paving_for_another_game_is_rejected(check, game, cause):
    with pytest.raises(CertificateError, match=cause):
        check(game, BRICKS)


@pytest.mark.parametrize("change", [{"result": "second"}, {"length": 3}, {"moves": ["a1"]}])
def test_an_altered_claim_is_rejected(check, change):
    with pytest.raises(CertificateError, match="only a draw"):
        check("fatty:board=plane", BRICKS, **change)


@pytest.mark.parametrize(
    ("paving", "cause"),
    [
        (Paving(1, 1, (((0, 0), (1, 0)),)), "pair 1 gives"),
        (Paving(1, 1, (((0, 0), (0, 0)),)), "pair 1 gives"),
        (replace(BRICKS, pairs=(*BRICKS.pairs, ((4, 0), (4, 1)))), "pair 3 gives"),
        (replace(BRICKS, width=0), "malformed"),
        (replace(BRICKS, height=10**6), "malformed"),
    ],
)
def test_what_is_no_pairing_is_rejected(check, paving, cause):
    with pytest.raises(CertificateError, match=cause):
        check("fatty:board=plane", paving)


def test_a_cell_is_not_its_own_partner(check):
    with pytest.raises(CertificateError, match="second partner"):
        check("domino:board=plane", Paving(1, 1, (((0, 0), (0, 0)),)))


def test_a_pair_counts_only_if_both_its_cells_are_in_the_set(check):
    for paving in (Paving(1, 2, (((0, 0), (0, 1)),)), Paving(2, 1, (((0, 0), (1, 0)),))):
        with pytest.raises(CertificateError, match="holds 0"):
            check("domino:board=plane", paving)


def test_a_period_must_keep_the_triangles_pointing_the_same_way(check):
    with pytest.raises(CertificateError, match="even"):
        check("i5:board=plane,grid=triangle", Paving(2, 1, (((0, 0), (1, 0)),)))
    with pytest.raises(CertificateError, match="even"):
        check("i5:board=plane,grid=triangle", Paving(1, 2, (((0, 0), (0, 1)),)))


def test_on_triangles_an_odd_period_would_hide_half_of_the_sets(check):
    game = "animal:shape=XXX/.X.,board=plane,grid=triangle"
    assert check(game, Paving(2, 2, (((1, 0), (1, 1)), ((0, 1), (0, 2)))))
    with pytest.raises(CertificateError, match="even"):
        check(game, Paving(1, 2, (((0, 0), (-1, 1)),)))
    with pytest.raises(CertificateError, match="winning set"):
        check(game, Paving(2, 2, (((0, 0), (-1, 1)), ((1, 0), (0, 1)))))


def beats_i5_on_a_torus(paving):
    """The same question put to the rules of a finite board, whose side is a whole period."""
    side = 12
    pairs = [
        {(y + dy) % side * side + (x + dx) % side for x, y in pair}
        for pair in paving.pairs
        for dx in range(0, side, paving.width)
        for dy in range(0, side, paving.height)
    ]
    if len(set().union(*pairs)) < 2 * len(pairs):
        return False
    sets = load_game(f"i5:board={side}x{side},wrap=torus").winning_sets
    return all(any(pair <= set(cells) for pair in pairs) for cells in sets)


def test_a_mutated_paving_passes_exactly_if_it_still_works(check):
    chance, verdicts = random.Random(1), set()
    for _ in range(80):
        pairs = list(BASKET.pairs)
        (x, y), (far_x, far_y) = pairs.pop(chance.randrange(len(pairs)))
        dx, dy = chance.choice((0, 1, 4)), chance.choice((0, -1, -4))
        moved, stretched = (x + dx, y + dy), (far_x + dx, far_y + dy)
        pairs += chance.choice([[], [(moved, stretched)], [((x, y), stretched)]])
        mutant = replace(BASKET, pairs=tuple(pairs))
        try:
            passes = bool(check("i5:board=plane", mutant))
        except CertificateError:
            passes = False
        assert passes == beats_i5_on_a_torus(mutant), mutant
        verdicts.add(passes)
    assert verdicts == {True, False}
