import pytest

from harary_clients.engine_service.analysts import ANALYSTS
from harary_engine import Engine, Limits, Stop, load_game

AMPLE = 10_000.0


class CountingEngine(Engine):
    """It searches by nodes and not by time, and stops the analysis after so many searches."""

    def __init__(self, searches=1000):
        super().__init__(table_mb=4, seed=0)
        self.searches_left = searches

    def choose(self, position, limits, *, level, stop):
        if not self.searches_left:
            stop.set()
        self.searches_left -= 1
        nodes = limits.nodes or 20_000
        return super().choose(position, Limits(nodes=nodes), level=level, stop=stop)


@pytest.fixture(scope="module")
def analyse():
    usual = Engine(table_mb=4, seed=0)

    def analyse(kind, game, moves="", engine=usual, stop=None):
        position = load_game(game).position(moves.split())
        return ANALYSTS[kind](engine, position, AMPLE, stop or Stop())

    return analyse


def test_a_hint_says_what_is_proved(analyse):
    found = analyse("hint", "tictactoe", "a1 b1 a2 b2")
    assert (found.move, found.result, found.length) == ("a3", "first", 1)
    found = analyse("hint", "gomoku", "h8", CountingEngine())
    assert (found.result, found.length) == ("unknown", None)
    assert found.move
    assert found.score is not None


def test_a_hint_in_a_puzzle_is_a_way_on_or_none(analyse):
    found = analyse("hint", "hanoi:disks=70")
    assert (found.move, found.length, found.optimal) == ("AB", 2**70 - 1, True)
    found = analyse("hint", "missionaries:n=4")
    assert (found.move, found.result) == (None, "unsolvable")


def test_an_optimum_of_any_size_is_proved(analyse):
    found = analyse("solve", "hanoi:disks=70")
    assert (found.length, found.optimal) == (2**70 - 1, True)
    assert analyse("solve", "missionaries:n=4").result == "unsolvable"


def test_only_the_centre_answers_a_corner(analyse):
    values = analyse("values", "tictactoe", "a1").values
    assert [value.move for value in values if value.result == "draw"] == ["b2"]
    assert [value.result for value in values].count("first") == 7


def test_values_on_a_large_board_are_estimates_unless_the_search_proves_them(analyse):
    found = analyse("values", "gomoku:board=9x9", "a1 h8 b1 h6 c1 f8 d1", CountingEngine(74))
    values = {value.move: value for value in found.values}
    assert len(values) == 74
    block = values.pop("e1")
    assert block.result == "unknown"
    assert block.score is not None
    assert {(value.result, value.length) for value in values.values()} == {("first", 1)}


def test_threats_of_both_players(analyse):
    def threats(*arguments):
        return {(t.seat, t.kind, t.cell) for t in analyse("threats", *arguments).threats}

    found = threats("tictactoe", "a1 b1 a2 b2")
    assert {t for t in found if t[1] == "win"} == {("first", "win", "a3"), ("second", "win", "b3")}
    assert ("first", "threat", "c2") not in found

    open_three = threats("gomoku", "g8 a1 h8 a15 i8", CountingEngine())
    assert {cell for _, kind, cell in open_three if kind == "forced_win"} in ({"f8"}, {"j8"})
    assert {seat for seat, _, _ in open_three} == {"first"}


def test_a_review_marks_the_draw_and_the_win_that_were_thrown_away(analyse):
    found = analyse("review", "tictactoe", "b2 b1 b3 a1")
    assert [(m.index, m.before, m.after) for m in found.mistakes] == [
        (1, "draw", "first"),
        (2, "first", "draw"),
    ]
    assert found.mistakes[0].better in ("a1", "a3", "c1", "c3")
    assert [value.result for value in found.values] == ["draw", "first", "draw", "draw"]


def test_a_review_marks_a_puzzles_wasted_step(analyse):
    found = analyse("review", "hanoi:disks=2", "AC CB AC BC")
    assert [(m.index, m.better) for m in found.mistakes] == [(0, "AB")]
    assert [value.length for value in found.values] == [4, 3, 2, 1]


@pytest.mark.parametrize("kind", ANALYSTS)
def test_a_stopped_analysis_returns_and_claims_nothing(analyse, kind):
    stop = Stop()
    stop.set()
    found = analyse(kind, "gomoku", "h8 i9", stop=stop)
    assert {found.result, *(value.result for value in found.values)} == {"unknown"}
    assert not found.mistakes


@pytest.mark.parametrize("kind", ANALYSTS)
def test_a_finished_game_can_be_asked_about(analyse, kind):
    assert analyse(kind, "tictactoe", "a1 b1 a2 b2 a3").move is None


def test_a_review_marks_where_an_unsolved_game_was_lost_without_claiming_a_proof(analyse):
    found = analyse("review", "gomoku", "h8 h9 g8 a1 i8 a15 j8 k8 f8", CountingEngine())
    assert found.mistakes
    assert {(m.before, m.after) for m in found.mistakes} == {("unknown", "first")}
    assert found.mistakes[0].index in (1, 3, 5)
