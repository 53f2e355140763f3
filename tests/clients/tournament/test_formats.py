"""Schedules, tie-breaks and openings, with results made up instead of played."""

from collections import Counter
from itertools import combinations

import pytest

from harary_clients.players.spec import parse_player
from harary_clients.tournament import Settings
from harary_clients.tournament.entrants import Entrant
from harary_clients.tournament.events import load_events
from harary_clients.tournament.pairing import swiss_pairs
from harary_clients.tournament.schedule import Schedule
from harary_clients.tournament.scoreboard import Scoreboard
from harary_clients.tournament.standings import rank_entrants
from harary_protocol.records.record import Fixture, GameResult, TournamentRecord

MANY = ["a", *(f"b{number * 37 % 255:03}" for number in range(255))]


def earlier_letter_wins(fixture):
    first, second = fixture.entrants
    return "first" if first < second else "second"


class Simulation:
    def __init__(self, judge=earlier_letter_wins, **options):
        self.settings = Settings(**{"game": "gomoku", "players": []} | options)
        self.judge, self.scoreboard, self.draws = judge, Scoreboard(), []

    def run(self, names, most=None):
        """The fixtures that this run played."""
        self.schedule = Schedule(
            self.settings, list(names), self.scoreboard, self.draws, lambda: None
        )
        played = []
        for stage in self.schedule.stages():
            for fixture in stage:
                if len(played) == most:
                    return played
                assert self.scoreboard.add(self.record(fixture))
                played.append(fixture)
        entrants = [Entrant(name, name, parse_player("random")) for name in names]
        self.table = {line.name: line for line in rank_entrants(entrants, self.schedule)}
        assert self.schedule.games_planned == sum(m.games for m in self.schedule.meetings)
        return played

    def record(self, fixture):
        return TournamentRecord(
            game="gomoku",
            players=fixture.entrants,
            moves=[],
            opening_moves=0,
            result=GameResult(self.judge(fixture), "shape"),
            seconds=0,
            fixture=fixture,
        )


@pytest.mark.parametrize("names", ["ab", "abcde", "abcdef"])
@pytest.mark.parametrize("games", [1, 4, 5])
def test_each_pair_plays_each_opening_from_both_sides(names, games):
    played = Simulation(games=games, game=["gomoku", "elly"]).run(names)
    pairs = Counter((fixture.event, *sorted(fixture.entrants)) for fixture in played)
    assert pairs == {(event, *pair): games for event in (0, 1) for pair in combinations(names, 2)}
    for fixture in played:
        swapped = Fixture(0, fixture.event, fixture.opening, fixture.entrants[::-1])
        assert (swapped in played) == (fixture.opening < games // 2)
    firsts = Counter(fixture.entrants[0] for fixture in played if fixture.event == 0)
    assert max(firsts[name] for name in names) - min(firsts[name] for name in names) <= 1


def test_a_gauntlet_ranks_by_points_a_game():
    simulation = Simulation(format="gauntlet")
    assert all("b" in fixture.entrants for fixture in simulation.run("bacd"))
    assert [(name, line.points) for name, line in simulation.table.items()][:2] == [
        ("a", 2),
        ("b", 4),
    ]


@pytest.mark.parametrize(
    ("names", "rounds"), [("hgfedcba", 5), ("abcdefg", 4), ("abc", 3), (MANY, 8)]
)
def test_swiss_has_no_rematch_and_no_second_bye(names, rounds):
    simulation = Simulation(format="swiss", rounds=rounds)
    played = simulation.run(names)
    assert len({frozenset(fixture.entrants) for fixture in played}) == rounds * (len(names) // 2)
    assert all(line.byes <= 1 for line in simulation.table.values())
    assert all(line.games + 2 * line.byes == 2 * rounds for line in simulation.table.values())
    assert next(iter(simulation.table)) == "a"


def test_swiss_backtracks_to_avoid_a_rematch_and_allows_one_only_if_it_must():
    assert swiss_pairs("abcd", {frozenset("cd")}) == [("a", "c"), ("b", "d")]
    met = set(map(frozenset, ["ab", "ac", "ad"]))
    assert swiss_pairs("abcd", met) == [("a", "b"), ("c", "d")]


def test_swiss_pairs_equal_scores():
    played = Simulation(format="swiss", games=1).run("abcdefgh")
    winners = {min(fixture.entrants) for fixture in played if fixture.round == 1}
    second_round = [set(fixture.entrants) for fixture in played if fixture.round == 2]
    assert [len(pair & winners) % 2 for pair in second_round] == [0] * 4


def test_swiss_shares_out_the_first_move_of_single_games():
    played = Simulation(format="swiss", games=1, rounds=4).run("abcdefghijklmnop")
    firsts = Counter(fixture.entrants[0] for fixture in played)
    assert len(firsts) == 16 and max(firsts.values()) <= 3


def test_a_knockout_keeps_its_bracket_and_gives_byes_to_the_top_seeds():
    played = Simulation(format="knockout", games=1).run("bcdefa")
    assert [(fixture.round, "".join(sorted(fixture.entrants))) for fixture in played] == [
        *((1, "ad"), (1, "ef"), (2, "be"), (2, "ac"), (3, "ab"))
    ]


def test_a_level_knockout_goes_to_a_playoff_and_then_to_the_better_seed():
    simulation = Simulation(lambda _: "first", format="knockout")
    assert len(simulation.run("ba")) == 6
    assert [(name, line.rank) for name, line in simulation.table.items()] == [("b", 1), ("a", 2)]
    assert simulation.run("ba") == []


@pytest.mark.parametrize("stop_after", [3, 5])
def test_a_playoff_that_was_cut_short_is_played_to_its_end(stop_after):
    simulation = Simulation(lambda _: "first", format="knockout")
    assert len(simulation.run("ba", most=stop_after) + simulation.run("ba")) == 6
    assert [line.points for line in simulation.table.values()] == [3, 3]


@pytest.mark.parametrize("format_", ["round-robin", "gauntlet", "swiss", "knockout"])
@pytest.mark.parametrize("stop_after", [0, 3, 7])
@pytest.mark.parametrize("names", ["ba", "cadbe", "cadbfe"])
def test_a_resumed_schedule_is_the_same_schedule(format_, stop_after, names):
    resumed, unbroken = Simulation(format=format_), Simulation(format=format_)
    played = resumed.run(names, most=stop_after) + resumed.run(names) + resumed.run(names)
    assert played == unbroken.run(names) and resumed.table == unbroken.table


@pytest.mark.parametrize("format_", ["round-robin", "gauntlet", "swiss", "knockout"])
@pytest.mark.parametrize(("field", "new"), [("abcdefgx", "x"), ("abcdefghx", "x"), ("abcdefg", "")])
def test_a_changed_late_or_withdrawn_entrant_costs_only_its_own_games(format_, field, new):
    simulation = Simulation(format=format_)
    simulation.run("abcdefgh")
    assert all(new in fixture.entrants for fixture in simulation.run(field))
    assert simulation.run(field) == []
    assert simulation.table.get("x") is None or simulation.table["x"].points == 0
    assert next(iter(simulation.table)) == "a"


def test_the_game_between_tied_players_parts_them():
    beats = {"ba", "ac", "ad", "cb", "bd", "dc"}
    simulation = Simulation(lambda f: "first" if "".join(f.entrants) in beats else "second")
    simulation.run("abcd")
    assert [(name, line.points) for name, line in simulation.table.items()] == [
        *(("b", 4), ("a", 4), ("d", 2), ("c", 2))
    ]


def plans(game, **options):
    (event,) = load_events(Settings(game=game, players=[], **options))
    seatings = (("a", "b"), ("b", "a"))
    return [
        event.plan(Fixture(0, 0, opening, seats)) for opening in range(10) for seats in seatings
    ]


def test_seeded_openings_are_varied_central_and_repeatable():
    openings = [plan.opening for plan in plans("gomoku")]
    assert openings[::2] == openings[1::2] and len(set(map(tuple, openings))) == 10
    assert all("d" <= cell[0] <= "l" and 4 <= int(cell[1:]) <= 12 for o in openings for cell in o)
    assert plans("gomoku") == plans("gomoku") != plans("gomoku", seed=1)
    assert {len(plan.opening) for plan in plans("tictactoe", opening_moves=0)} == {0}


def test_races_start_from_seeded_positions():
    assert len({plan.game_name for plan in plans("hanoi:disks=6")}) > 15
    assert plans("missionaries") == plans("missionaries") != plans("missionaries", seed=1)
