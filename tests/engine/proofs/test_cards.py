import gzip
import json

import pytest

from harary_engine import load_game
from harary_engine.proofs import CertificateError, verify
from harary_engine.proofs.cards import work_out
from harary_engine.proofs.published_cards import GAME, read_published
from tests.support.card_text import snaky_text
from tests.support.cards import PROOFS, SHIPPED, tic_certificate, wins_every_line
from tests.support.known import outside_file


def check(tmp_path, certificate):
    (tmp_path / "proof").write_bytes(gzip.compress(json.dumps(certificate).encode()))
    return verify(tmp_path / "proof")


def check_text(tmp_path, text, encoding="utf-8"):
    (tmp_path / "cards.txt").write_bytes(text.encode(encoding))
    return verify(tmp_path / "cards.txt")


@pytest.fixture
def text():
    """The win with a handicap, which falls one stone short of what the text format claims."""
    return snaky_text("snaky-handicap-1.proof")


def test_a_proof_written_by_hand_holds(tmp_path):
    assert check(tmp_path, tic_certificate()) == (
        "tic:board=plane is a win for the first player in at most 3 moves, on 7 cells within 4x4."
    )


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (["game"], "el:board=plane", "not a winning shape"),
        (["game"], "tic:board=9x9,rules=weak", "about board=plane"),
        (["game"], "tic:board=plane,p=2", "several stones"),
        (["result"], "second", "only a win for the first"),
        (["moves"], ["a1"], "from the start"),
        (["length"], 2, "given as 2, but is 3"),
        (["proof", "shapes", 0], [[0, 0], [1, 0]], "not a winning shape"),
        (["proof", "shapes", 0], [[0, 0], [1, 0], [1, 0]], "not a winning shape"),
        (["proof", "cards", 2, "pivot"], [5, 5], "needs 1 of Maker's stones"),
        (["proof", "cards", 2, "children"], [[2, 0, 0, 0]], "needs 3 of Maker's stones"),
        (["proof", "cards", 2, "children"], [], "has no children"),
        (["proof", "cards", 2, "children", 0], [3, 0, 0, 0], "not before it"),
        (["proof", "cards", 2, "children", 0], [-1, 0, 0, 0], "malformed"),
        (["proof", "cards", 2, "children", 0], [2, 8, 0, 0], "the grid forbids"),
        (["proof", "cards"], [], "needs 3 of Maker's stones"),
    ],
)
def test_a_broken_proof_is_rejected_with_its_cause(tmp_path, path, value, cause):
    certificate = part = tic_certificate()
    for key in path[:-1]:
        part = part[key]
    part[path[-1]] = value
    with pytest.raises(CertificateError, match=cause):
        check(tmp_path, certificate)


def test_a_handicap_pays_for_the_last_cards_stones(tmp_path):
    certificate = tic_certificate() | {"game": "tic:board=plane,handicap=1"}
    del certificate["proof"]["cards"][-1]
    assert "at most 3 moves, on 4 cells within 4x1" in check(tmp_path, certificate)


def test_a_shift_may_not_turn_triangles_over(tmp_path):
    proof = {"shapes": [[[0, 0]]], "cards": [{"pivot": [2, 0], "children": [[0, 0, 2, 0]]}]}
    claim = {"game": "elam:board=plane,grid=triangle", "length": 1, "proof": proof}
    assert "in at most 1 move" in check(tmp_path, tic_certificate() | claim)
    proof["cards"] = [{"pivot": [1, 0], "children": [[0, 0, 1, 0]]}]
    with pytest.raises(CertificateError, match="the grid forbids"):
        check(tmp_path, tic_certificate() | claim)


def test_a_zone_that_keeps_doubling_is_refused(tmp_path):
    certificate = tic_certificate()
    certificate["proof"]["cards"] = [
        {"pivot": [0, 0], "children": [[n, 0, 0, 0], [n, 0, 4 << n, 0]]} for n in range(16)
    ]
    with pytest.raises(CertificateError, match="passes the limit"):
        check(tmp_path, certificate)


def test_the_published_cards_say_what_their_authors_say():
    path = outside_file("snaky-21-cards.txt")
    assert "the first player in at most 21 moves, on 251 cells within 17x17" in verify(path)
    proof, numbers = read_published(path.read_text(encoding="utf-8"))
    handicap_card = work_out(load_game(GAME), proof)[numbers[648]]
    assert len(numbers) == 728
    assert (len(handicap_card.stones), len(handicap_card.zone), handicap_card.height) == (1, 87, 15)


def test_cards_written_as_text_say_what_they_said_in_their_certificate(text):
    proof, numbers = read_published(text)
    last = work_out(load_game(GAME), proof)[numbers[-1]]
    assert len(numbers) == 6 + len(text.splitlines())
    assert (len(last.stones), last.length) == (1, 11)
    assert f"on {len(last.zone)} cells" in verify(PROOFS / "snaky-handicap-1.proof")


def test_text_is_read_however_it_was_saved(tmp_path, text):
    as_saved = "\r\n" + text.lower().replace(" ", " \t").replace("\n", " \r\n\r\n")
    assert read_published(as_saved) == read_published(text)
    with pytest.raises(CertificateError, match="needs 1 of Maker's stones"):
        check_text(tmp_path, as_saved, "utf-8-sig")


def test_each_low_card_wins_against_every_defence(text):
    game, (proof, _) = load_game(GAME), read_published(text)
    low = [card for card in work_out(game, proof) if 2 <= card.height <= 3]
    assert len(low) > 10
    for card in low:
        assert wins_every_line(game, card.stones, card.zone, card.height)
        is_one_shape = len(card.zone) == 6
        assert wins_every_line(game, card.stones, card.zone, 1) == is_one_shape


FIRST_LINE = "6 40 5:411 4:401"
MORE_STONES = "needs ([2-9]|[0-9]{2,}) of Maker's stones"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (FIRST_LINE, "6 40 5:411", MORE_STONES),
        (FIRST_LINE, "6 41 5:411 4:401", MORE_STONES),
        (FIRST_LINE, "6 40 5:611 4:401", MORE_STONES),
        (FIRST_LINE, "6 40 5:411 4:402", MORE_STONES),
        ("\n50 55", "\n50 54", MORE_STONES),
        (" 47:689 47:419", "", MORE_STONES),
        ("\n7 51 6:250 6:010", "", "line 2: card 7 comes next"),
        (FIRST_LINE, "6 40 5:411 6", "line 1: card 6 is used before"),
        (FIRST_LINE, "6 40", "no children"),
        (FIRST_LINE, "6 4H 4", "not a point"),
        (FIRST_LINE, "6 40 4:800", "not a card"),
        (FIRST_LINE, "6 40 4 (15 5", "not closed"),
        (FIRST_LINE, "6 40 4 (", "not a point"),
        (FIRST_LINE, "6 40 4) (15 5", "not opened"),
    ],
)
def test_an_altered_text_is_rejected_with_its_cause(tmp_path, text, old, new, cause):
    assert old in text
    with pytest.raises(CertificateError, match=cause):
        check_text(tmp_path, text.replace(old, new, 1))


def test_a_text_without_its_last_card_is_rejected(tmp_path, text):
    with pytest.raises(CertificateError, match=MORE_STONES):
        check_text(tmp_path, text[: text.index("\n50 ")])


@pytest.mark.parametrize(("name", "claim"), SHIPPED.items(), ids=[path.stem for path in SHIPPED])
def test_the_shipped_certificates_prove_what_the_docs_say(name, claim):
    assert claim in verify(name)
