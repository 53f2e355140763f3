import random
from dataclasses import replace
from itertools import product

import pytest

from harary_engine import HararyError, load_game
from harary_engine.games import SEATS
from harary_engine.proofs import CertificateError
from harary_engine.proofs.pairing_text import read_pairing, write_pairing
from harary_engine.proofs.pairings import PairingClaim
from tests.support.command import assert_one_line_mistake, run_harary
from tests.support.minimax import minimax, random_positions
from tests.support.proofs import verify_text

FATTY = "fatty:board=4x4\na a b b\n. c c .\nd d e e\n. f f .\n"
BRICKS = "fatty:board=plane\na a b b\nd c c d\n"


def test_the_command_accepts_lists_and_names(tmp_path):
    def verify(text):
        (path := tmp_path / "pairing.txt").write_text(text, encoding="utf-8-sig")
        return run_harary("verify", path)

    holds = verify(FATTY)
    assert holds.returncode == 0
    assert "stops the first with a pairing of 6 pairs, and it is a draw" in holds.stdout
    leaks = verify(FATTY.replace("d d e e", ". . . ."))
    assert (leaks.returncode, leaks.stdout) == (1, "")
    assert leaks.stderr.splitlines() == [
        "harary: rejected: 4 placements hold no pair:",
        *("  a1 a2 b1 b2", "  a2 a3 b2 b3", "  c1 c2 d1 d2", "  c2 c3 d2 d3"),
    ]
    assert_one_line_mistake(
        verify(FATTY.replace("f f", "f c")),
        "'c' is used three times (b3 c1 c3)",
        "'f' is used once (b1)",
    )


@pytest.mark.parametrize(
    "text",
    [
        FATTY.replace(" ", "\t"),
        FATTY.replace("\n", "\r\n"),
        "\n\n" + FATTY.replace("\n", "  \n\n"),
        FATTY.upper(),
        FATTY.replace("c c", "C c"),
        FATTY.replace(" ", ""),
        FATTY.replace(" ", ",").replace("4x4", "4x4,,,"),
        FATTY.replace("d d e e", "x x o o"),
        FATTY.replace("d d", "10 10").replace("e e", "\N{FULLWIDTH DIGIT ONE}\u30001"),
        "# Our group\n" + FATTY.replace(":board=4x4", " : board = 4 x 4"),
    ],
)
def test_a_file_as_students_type_it_gives_the_same_pairs(text):
    assert sorted(read_pairing(text).pairs) == sorted(read_pairing(FATTY).pairs)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("fatty:board=4x4", "draw the board"),
        (FATTY.partition("\n")[2], "line 1 must be a game"),
        (FATTY.replace(". c c .", "c c"), "line 3 has 2 cells"),
        (FATTY.replace("4x4", "5x4"), "needs 4 rows of 5"),
        (FATTY.replace(". f f .", "X f f O"), "list the moves after the game"),
        (FATTY.replace("4x4", "4x4 b3"), "b3 has a stone"),
        (FATTY.replace("4x4", "4x4 a1 a1"), "a1 is taken"),
        (FATTY.replace("4x4", "4x4,p=2"), "several stones"),
        (FATTY.replace("4x4", "4x4,rules=weak\nagainst O"), "only blocks"),
        (FATTY.replace("a a b b", "aabb"), "line 3 has 4 cells, and line 2 has 1"),
        (FATTY.replace(". f f .", "X f f g"), "list the moves after the game"),
        ("fatty:board=plane\na b c d e", r"'d' is used once \(d1\); a pair has two cells"),
        ("hanoi\na a", "is a puzzle"),
        ("fatty:board=plane\n" + ". " * 500, "at most 104"),
        ("tic:board=plane,grid=triangle\na a", "even width and height"),
    ],
)
def test_a_mistake_is_named(text, cause):
    with pytest.raises(HararyError, match=cause):
        verify_text(text)


FALSE_PAIRINGS = {
    "every set holds a pair": ("domino:board=3x1\na a .", "1 placement holds no pair"),
    "a label is on two cells": ("domino:board=3x1\na a a", "used three times"),
    "a stone is in no pair": ("domino:board=4x1 a1 d1\na a . O", "a1 has a stone"),
    "his own stone blocks nothing": ("domino:board=4x1 a1 c1\nX . O .", "holds no pair"),
    "an extra stone needs an extra pair": ("domino:board=2x1,q=2\na a", "fewer than the 2 pairs"),
    "a turn has one stone": (
        "animal:shape=X..X,board=6x1,rules=weak,p=2\na b c a b c",
        "several stones",
    ),
    "the second player is the one stopped": (
        "domino:board=5x1 a1 b1 e1\nagainst O\nX O . . X",
        "hold no pair",
    ),
}


@pytest.mark.parametrize(("text", "problem"), FALSE_PAIRINGS.values(), ids=FALSE_PAIRINGS)
def test_a_false_pairing_is_rejected(text, problem):
    game, *moves = text.splitlines()[0].split()
    assert minimax(load_game(game).position(moves))[0] == SEATS["against O" in text]
    with pytest.raises(CertificateError, match=problem):
        verify_text(text)


@pytest.mark.parametrize(
    ("game", "moves", "pairs", "period", "problem"),
    [
        ("domino:board=3x1", [], [((0, 0), (1, 0)), ((1, 0), (2, 0))], None, "b1 .* paired twice"),
        ("domino:board=3x1", [], [((1, 0), (1, 0))], None, "b1 .* paired twice"),
        ("domino:board=3x1", ["a1", "c1"], [((0, 0), (1, 0))], None, "a1 has a stone"),
        ("domino:board=2x2", [], [((0, 0), (2, 0))], None, "off the board"),
        ("domino:board=2x2", [], [((0, 0), (0, 2))], None, "off the board"),
        ("domino:board=2x2", [], [((0, 0), (-1, 1))], None, "off the board"),
        ("domino:board=2x2", [], [((0, 0), (1, -1))], None, "off the board"),
        ("domino:board=plane", [], [((0, 0), (0, 0))], (1, 1), "second partner"),
        ("domino:board=plane", [], [], None, "a period on board=plane"),
        ("domino:board=2x2", [], [], (2, 2), "and only there"),
    ],
)
def test_pairs_from_the_page_must_be_a_pairing(game, moves, pairs, period, problem):
    with pytest.raises(HararyError, match=problem):
        PairingClaim(load_game(game), moves, 0, pairs, period).uncovered()


@pytest.mark.parametrize(
    ("text", "is_draw"),
    [
        ("domino:board=2x1\na a", True),
        ("domino:board=2x1,rules=weak\na a", True),
        ("domino:board=2x1,q=2\nagainst O\na a", False),
        ("domino:board=2x1,q=2 a1\nagainst O\nX .", False),
        ("domino:board=5x1 a1 b1 e1 d1\nagainst X\nX O . O X", False),
        ("domino:board=3x1 b1 a1 c1\nagainst O\nO X X", False),
    ],
)
def test_a_draw_is_claimed_only_if_both_players_are_stopped(text, is_draw):
    assert verify_text(text).endswith("it is a draw.") == is_draw


def test_two_pairs_in_a_set_are_enough_against_two_stones():
    assert "stops the first" in verify_text("skinny:board=4x1,q=2\na a b b")
    with pytest.raises(CertificateError, match="fewer than the 2 pairs"):
        verify_text("skinny:board=5x1,q=2\na a b b .")


def test_a_pairing_from_a_position_need_not_cover_what_is_blocked():
    drawing = "a a b b\n. c c .\n. O e e\nX . . .\n"
    assert "after a1 b2," in verify_text(f"fatty:board=4x4 a1 b2\n{drawing}")
    with pytest.raises(CertificateError, match="placements hold no pair"):
        verify_text(f"fatty:board=4x4 a1 b2\nagainst O\n{drawing}")


def test_a_period_wraps_and_its_gaps_are_listed_once():
    assert "of period 4x2, and it is a draw" in verify_text(BRICKS)
    with pytest.raises(CertificateError, match=r"each period, 2 placements hold no pair:\n  d1 d2"):
        verify_text(BRICKS.replace("d c c d", ". c c ."))
    with pytest.raises(CertificateError, match="fewer than the 2 pairs"):
        verify_text(BRICKS.replace("plane", "plane,handicap=1"))


def test_a_stone_on_the_plane_spoils_its_pair_until_it_is_answered():
    assert "after b1 c1," in verify_text(BRICKS.replace("plane", "plane b1 c1"))
    with pytest.raises(CertificateError, match=r"2 placements .*\n  \(0, 0\) \(0, 1\) \(1, 0\) a1"):
        verify_text(BRICKS.replace("plane", "plane a1 h8"))


def test_a_drawing_may_be_as_wide_as_the_limit():
    assert read_pairing("fatty:board=plane\n" + ". " * 104).period == (104, 1)


def test_a_partner_is_the_nearest_cell_with_the_label():
    drawing = ["b . . . . . a", ". . . . d . .", ". . . . . . .", ". . c d . . .", ". a . . c . b"]
    assert sorted(read_pairing("\n".join(["fatty:board=plane", *drawing])).pairs) == [
        ((1, 0), (-1, -1)),
        ((3, 1), (4, 3)),
        ((4, 0), (2, 1)),
        ((6, 0), (7, -1)),
    ]


def test_copies_of_a_pair_count_once():
    pairs = [((0, 0), (1, 0)), ((1, 1), (2, 1)), ((2, 4), (3, 4)), ((6, 3), (5, 3))]
    assert not PairingClaim(load_game("fatty:board=plane"), [], 0, pairs, (2, 2)).uncovered()


@pytest.mark.parametrize(
    ("game", "moves", "period", "board"),
    [
        ("fatty:board=plane", [], None, "8x8"),
        ("fatty:board=plane", ["a1", "K2"], (2, 2), "11x11"),
        ("fatty:board=plane", ["b12"], (2, 2), "12x12"),
        ("fatty:board=plane", [], (5, 6), "10x12"),
        ("fatty:board=plane", [], (20, 20), "26x26"),
        ("fatty:board=plane,grid=triangle", [], (2, 2), "16x8"),
        ("animal:shape=XX+XXXXXXXX,board=plane", [], (2, 3), "10x11"),
        ("animal:shape=XX+XXXXXXXX,board=plane", [], None, "9x9"),
    ],
)
def test_the_plane_is_shown_on_a_board_with_room_for_it(game, moves, period, board):
    assert (
        f"board={board}" in PairingClaim(load_game(game), moves, 0, [], period).position.game.name
    )


@pytest.mark.parametrize("game", ["i5:board=plane", "tic:board=plane,grid=triangle"])
def test_with_no_pairs_every_set_in_sight_or_on_a_stone_is_listed(game):
    pairing = PairingClaim(load_game(game), ["a1", "d4", "h8"], 0, [], (2, 2))
    rules, in_sight = pairing.game.rules, set(pairing.position.game.layout.points)
    sets = [
        frozenset((x + dx, y + dy) for x, y in form)
        for form, dx, dy in product(rules.forms, range(-6, 18), range(-6, 10))
        if rules.grid.allows_shift(dx, dy)
    ]
    assert {*map(frozenset, pairing.uncovered())} == {
        cells
        for cells in sets
        if (3, 3) not in cells and (cells <= in_sight or cells & {(0, 0), (7, 7)})
    }


def test_a_gap_that_is_blocked_on_the_board_is_open_in_the_next_period():
    """Bricks with a period of 26 by 26 lack the one on m13 n13, where the second player is."""
    corners = {(x + y % 2, y) for x in range(0, 26, 2) for y in range(26)} - {(12, 12)}
    bricks = [((x, y), (x + 1, y)) for x, y in corners]
    moves = ["c3", "d3", "n13", "m13"]
    [gap] = PairingClaim(load_game("fatty:board=plane"), moves, 0, bricks, (26, 26)).uncovered()
    assert (38, 12) in gap


def test_a_short_period_is_written_wide_enough_to_be_read_back():
    pairing = replace(
        read_pairing(BRICKS), period=(2, 2), pairs=[((0, 0), (1, 0)), ((1, 1), (2, 1))]
    )
    assert write_pairing(pairing) == "fatty:board=plane\na b b a\nc c d d\n"
    assert read_pairing(write_pairing(pairing)).shown_pairs() == pairing.shown_pairs()


def test_a_random_pairing_that_covers_everything_does_stop_its_player():
    chance, successes = random.Random(8), 0
    for position in random_positions(8, 150, empty_cells=8):
        game = position.game
        against = chance.choice([player for player in (0, 1) if game.rules.builds(player)])
        cells = [game.layout.points[game.layout.numbers[name]] for name in position.legal_moves]
        chance.shuffle(cells)
        pairing = PairingClaim(
            game, position.moves, against, list(zip(cells[::2], cells[1::2], strict=False))
        )
        copy = read_pairing(write_pairing(pairing))
        assert {*map(frozenset, copy.pairs)} == {*map(frozenset, pairing.pairs)}
        if game.rules.p == 1 and not copy.uncovered():
            successes += 1
            assert minimax(position)[0] != SEATS[against]
    assert successes >= 5
