"""Clocks and results, with the time passed in."""

from math import inf

import pytest

from harary_engine.games import load_game
from harary_protocol.errors import ProtocolError
from harary_protocol.messages import Clock
from harary_protocol.server.clocks import LONGEST_CHARGED_GAP, GameTime
from harary_protocol.server.referee import Line, Progress, Referee
from harary_protocol.server.stored_match import MatchHeader


def line_of(name, moves):
    *_, line = Line.first(load_game(name)).replay(moves)
    return line


def referee_of(name="tictactoe", players=("ada", "bob"), abandon=None, **terms):
    header = MatchHeader(match="m", started=0, game=name, title="", players=players, **terms)
    referee = Referee(header, line_of(name, header.opening), 0.0, abandon)
    referee.hold(0.0, paused=False, excused=())
    return referee


def move(referee, seat, text, at=0.0):
    referee.adopt(referee.after_move(seat, referee.line(seat).play(text), at), at)


def run_out(referee):
    now = referee.deadline
    referee.adopt(referee.after_running_out(referee.next_to_run_out(), now), now)


def left(referee, at):
    return [timer.left for timer in referee.timers(at)]


def result(referee):
    return referee.progress.result and (
        referee.progress.result.winner,
        referee.progress.result.reason,
    )


def test_working_out_a_change_changes_nothing():
    referee = referee_of(clock=Clock(total=10))
    referee.after_move(0, referee.line(0).play("a1"), 3)
    assert (referee.line(0).ply, referee.on_turn, left(referee, 4)) == (0, [0], [6, 10])


def test_a_total_clock_gains_its_increment():
    referee = referee_of(clock=Clock(total=10, increment=2, grace=0))
    move(referee, 0, "a1", at=3)
    assert (left(referee, 4), referee.deadline) == ([9, 9], 13)


def test_a_clock_for_each_move_starts_afresh():
    referee = referee_of(clock=Clock(per_move=5, grace=0))
    move(referee, 0, "a1", at=4)
    move(referee, 1, "b1", at=8)
    assert (left(referee, 9), referee.deadline) == ([4, 5], 13)


@pytest.mark.parametrize(("at", "outcome"), [(5.5, None), (5.6, ("second", "time"))])
def test_a_move_counts_only_within_the_grace(at, outcome):
    referee = referee_of(clock=Clock(total=5, grace=0.5))
    move(referee, 0, "a1", at)
    assert result(referee) == outcome
    assert referee.line(0).moves == ([] if outcome else ["a1"])


def test_a_move_is_charged_up_to_its_arrival_and_the_reply_from_its_sending():
    referee = referee_of(clock=Clock(total=10))
    referee.adopt(referee.after_move(0, referee.line(0).play("a1"), 1), 7)
    assert left(referee, 7) == [9, 10]


def test_startup_time_is_free_once():
    referee = referee_of(clock=Clock(total=10, grace=0), startup=(30, 30))
    assert referee.deadline == 40
    move(referee, 0, "a1", at=20)
    move(referee, 1, "b1", at=52)
    assert (left(referee, 52), referee.deadline) == ([10, 8], 62)


def test_a_pause_stops_clocks_and_abandonment():
    referee = referee_of(clock=Clock(total=10, grace=0), abandon=60)
    referee.hold(4, paused=True, excused=())
    assert (left(referee, 500), referee.deadline) == ([6, 10], inf)
    referee.hold(500, paused=False, excused=())
    assert referee.deadline == 506


def test_an_engine_that_dies_is_refunded_and_never_loses_by_its_absence():
    referee = referee_of(players=("engine", "ada"), clock=Clock(total=10), abandon=60)
    referee.refund(0, 9)
    referee.hold(9, paused=False, excused={0})
    assert (left(referee, 50), referee.deadline) == ([10, 10], 60)
    run_out(referee)
    assert result(referee) == (None, "aborted")


def test_whoever_leaves_a_game_waiting_loses_it():
    referee = referee_of(abandon=60)
    move(referee, 0, "a1", at=50)
    assert referee.deadline == 110
    run_out(referee)
    assert result(referee) == ("first", "abandoned")


def test_a_long_clock_outlasts_the_time_to_abandon():
    assert referee_of(clock=Clock(total=600, grace=0), abandon=60).deadline == 600


def test_undo_goes_back_to_before_ones_own_last_stone():
    referee = referee_of("mnk:board=5x5,k=4,p=2", practice=True, opening=("a1",))
    for seat, stone in ((1, "b1"), (1, "c1"), (0, "d1")):
        move(referee, seat, stone)
    assert referee.undo_target(1, None) == ["a1", "b1"]
    earlier = line_of(referee.header.game, referee.undo_target(0, 4))
    referee.adopt(referee.after_undo(0, earlier, 0), 0)
    assert (referee.line(0).moves, referee.line(0).ply) == (["a1", "b1", "c1"], 5)
    with pytest.raises(ProtocolError, match="no move to take back"):
        referee.undo_target(0, None)


@pytest.mark.parametrize(
    ("first", "second", "outcome"),
    [
        ("AC", "AC", (None, "equal_cost")),
        ("AB BC", "AC", ("second", "lower_cost")),
        ("AB BA AC", "AB BA AB", ("first", "solved")),
        ("AB BA AB", "AB BA AB", (None, "unsolved")),
    ],
)
def test_a_race_is_judged_when_both_have_finished(first, second, outcome):
    referee = referee_of("hanoi:disks=1", move_cap=3)
    for seat, moves in enumerate((first, second)):
        assert result(referee) is None
        for text in moves.split():
            move(referee, seat, text)
    assert result(referee) == outcome


def test_a_racers_clock_is_not_disturbed_by_the_others_moves():
    referee = referee_of("hanoi:disks=1", clock=Clock(per_move=5, grace=0))
    move(referee, 0, "AB", at=4)
    assert (left(referee, 4), referee.deadline) == ([5, 1], 5)
    run_out(referee)
    move(referee, 0, "BC", at=8)
    assert result(referee) == ("first", "solved")


def test_saved_progress_is_replayed_exactly():
    referee = referee_of("hanoi:disks=2", clock=Clock(total=9), move_cap=2)
    for seat, text in ((0, "AB"), (1, "AC"), (0, "BA")):
        move(referee, seat, text, at=1)
    saved = referee.progress.stored()
    lines = [line_of("hanoi:disks=2", line.moves) for line in saved.lines]
    assert Progress.restored(saved, lines).stored() == saved


def test_a_stall_is_covered_by_the_usual_grace():
    time = GameTime(100.0)
    time.tick(100.02)
    assert time.at(100.03) == pytest.approx(0.03)
    time.tick(4000)
    assert time.at(4000) == pytest.approx(0.02 + LONGEST_CHARGED_GAP)
    assert Clock().grace > LONGEST_CHARGED_GAP
