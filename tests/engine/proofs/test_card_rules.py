"""For each rule of cards, a wrong proof that only that rule stops."""

import pytest

from harary_engine.games.board.grids import GRIDS
from harary_engine.proofs import CertificateError, cards, published_cards
from harary_engine.proofs.cards import Child, Step
from harary_engine.proofs.published_cards import read_published
from tests.support.cards import tic_certificate
from tests.support.proofs import verify_json, verify_text

TIC = tic_certificate()
ROW, SQUARE = [[0, 0], [1, 0], [2, 0]], [[0, 0], [1, 0], [0, 1], [1, 1]]


def proof(game, shape, *steps):
    """Each step is a pivot, and then its children."""
    steps = [{"pivot": pivot, "children": children} for pivot, *children in steps]
    return TIC | {"game": game, "length": None, "proof": {"shapes": [shape], "cards": steps}}


# A paving stops Fatty for ever, and no animal is built in fewer moves than it has cells.
FATTY = "fatty:board=plane"
FALSE_PROOFS = {
    "a shape is the game's": (TIC | {"game": FATTY}, "card 0 is not a winning shape"),
    "Breaker has one stone a turn": (TIC | {"game": "tic:board=plane,p=16"}, "several stones"),
    "the winner is Maker": (TIC | {"result": "second"}, "only a win for the first"),
    "the claim is about the start": (TIC | {"moves": ["a1", "b1"]}, "from the start"),
    "the length is the proof's": (TIC | {"length": 2}, "given as 2, but is 3"),
    "the last card needs no stones": (proof(FATTY, SQUARE), "needs 4 of Maker's stones"),
    "a card needs its children's stones": (
        proof("tic:board=plane", ROW, [[9, 9], [0, 0, 0, 0], [0, 0, 0, 5]]),
        "needs 6 of Maker's stones",
    ),
    "a card needs the cells that all its children need": (
        proof(
            "domino:board=plane",
            ROW[:2],
            [[1, 0], [0, 0, 0, 0]],
            [[0, 0], [1, 0, 0, 0], [1, 0, 0, 0]],
        ),
        r"needs 1 of Maker's stones.* it needs \(1, 0\)",
    ),
    "a card has children": (proof(FATTY, SQUARE, [[0, 0]]), "card 1 has no children"),
    "a card is not its own child": (proof(FATTY, SQUARE, [[0, 0], [1, 0, 0, 0]]), "not before it"),
    "a child is not a later card": (proof(FATTY, SQUARE, [[0, 0], [2, 0, 0, 0]]), "not before it"),
    "a child has a number": (proof(FATTY, SQUARE, [[0, 0], [-1, 0, 0, 0]]), "malformed"),
    "a square has eight images": (proof(FATTY, SQUARE, [[0, 0], [0, 8, 0, 0]]), "grid forbids"),
    "a square has no more": (proof(FATTY, SQUARE, [[0, 0], [0, 9, 0, 0]]), "grid forbids"),
    "a shift keeps triangles pointing their way": (
        proof(
            "domino:board=plane,grid=triangle",
            ROW[:2],
            [[1, 0], [0, 0, 0, 0]],
            [[1, 0], [1, 0, 1, 0], [1, 1, 1, 0]],
        ),
        "card 2 moves card 1 in a way that the grid forbids",
    ),
}


@pytest.mark.parametrize(("false_proof", "problem"), FALSE_PROOFS.values(), ids=FALSE_PROOFS)
def test_a_false_proof_is_rejected(false_proof, problem):
    with pytest.raises(CertificateError, match=problem):
        verify_json(false_proof)


@pytest.mark.parametrize(
    ("true_proof", "claim"),
    [
        (TIC, "at most 3 moves, on 7 cells within 4x4"),
        (proof(FATTY + ",handicap=4", SQUARE), "at most 4 moves, on 4 cells within 2x2"),
        (
            proof("elam:board=plane", [[0, 0]], [[3, 5], [0, 7, 3, 5]]),
            "at most 1 move, on 1 cell within 1x1",
        ),
        # The slower child gives the height, and a pivot that no child needs is in the zone.
        (
            proof(
                "elam:board=plane",
                [[0, 0]],
                [[0, 0], [0, 0, 0, 0]],
                [[2, 1], [0, 0, 2, 1], [1, 0, 1, 1]],
                [[1, 3], [2, 0, 0, 0], [1, 0, 3, 2]],
            ),
            "at most 3 moves, on 4 cells within 3x3",
        ),
    ],
)
def test_a_true_proof_is_accepted(true_proof, claim):
    assert claim in verify_json(true_proof)


def test_a_zone_may_be_as_large_as_the_limit_and_no_larger(monkeypatch):
    monkeypatch.setattr(cards, "MAX_ZONE", 7)
    assert verify_json(TIC)
    monkeypatch.setattr(cards, "MAX_ZONE", 6)
    with pytest.raises(CertificateError, match="zone of card 3 passes the limit"):
        verify_json(TIC)


def test_published_text_is_read_as_its_authors_define_it():
    read, numbers = read_published("6 1g 4:0A2 (23 5 0)\n\n7 00 6")
    assert numbers == [1, 2, 3, 4, 5, 6, 8, 9]
    assert read.cards[5:] == [
        Step((4, 1), [Child(0, 0, 0, 0)]),
        Step((2, 3), [Child(6, 0, 0, 0), Child(1, 0, 0, 0)]),
        Step((1, 16), [Child(5, 0, 10, 2), Child(7, 0, 0, 0)]),
        Step((0, 0), [Child(8, 0, 0, 0)]),
    ]


def test_a_published_symmetry_negates_and_then_swaps():
    read, _ = read_published("6 00 " + " ".join(f"0:{flips}00" for flips in range(8)))
    images = list(GRIDS["square"].images([(3, 4)]))
    assert [images[child.symmetry][0] for child in read.cards[-1].children] == [
        *[(3, 4), (4, 3), (-3, 4), (4, -3)],
        *[(3, -4), (-4, 3), (-3, -4), (-4, -3)],
    ]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("7 14 4", "line 1: card 6 comes next"),
        ("6 14 4\n\n7 14 7", "line 3: card 7 is used before"),
        ("6 14 7", "card 7 is used before"),
        ("6 14", "no children"),
        ("6 140 4", "not a point"),
        ("6 14 4:800", "not a card"),
        ("6 14 4 (15 5", "not closed"),
        ("6 14 4) (15 5", "not opened"),
    ],
)
def test_published_text_that_is_malformed_is_rejected(text, problem):
    with pytest.raises(CertificateError, match=problem):
        read_published(text)


def test_published_text_is_judged_as_a_claim_to_win_with_no_handicap():
    with pytest.raises(CertificateError, match=r"needs 5 .* snaky:board=plane gives him 0"):
        verify_text(" 6 14 4:100 5:101")


def test_published_text_may_have_as_many_cards_as_the_limit_and_no_more(monkeypatch):
    monkeypatch.setattr(published_cards, "MAX_CARDS", 7)
    assert read_published("6 14 4")
    with pytest.raises(CertificateError, match="more cards than the limit of 7"):
        read_published("6 14 4\n7 14 4")
