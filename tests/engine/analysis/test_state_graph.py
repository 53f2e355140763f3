import pytest
from hypothesis import given, settings

from harary_engine import load_game
from harary_engine.analysis.graph import GraphTooLargeError, state_graph
from tests.support.hanoi import pair_game, plain_distances, small_pairs
from tests.support.known import known_rows

SMALL_RIVERS = [row for row in known_rows("river") if 0 < int(row["states"] or 0) < 200]


def graph_of(name, *moves, **options):
    return state_graph(load_game(name).position(moves), **options)


@pytest.mark.parametrize(("name", "states"), [("fox-goose-beans", 17), ("missionaries", 29)])
def test_unsafe_states_and_their_sink_are_counted(name, states):
    graph = graph_of(name)
    assert len(graph.nodes) == states
    from_unsafe = [edge for edge in graph.edges if graph.nodes[edge.source].kind == "unsafe"]
    assert {graph.nodes[edge.target].label for edge in from_unsafe} == {"eaten"}


@pytest.mark.parametrize("row", SMALL_RIVERS, ids=lambda row: row["game"])
def test_known_rivers(row):
    graph = graph_of(row["game"], safe_only=True)
    assert len(graph.nodes) == int(row["states"])
    assert graph.optimal_paths == int(row["solutions"])
    assert str(graph.nodes[0].remaining or "") == row["length"]


@settings(max_examples=25)
@given(small_pairs(most_positions=260))
def test_a_hanoi_node_is_optimal_if_a_shortest_path_runs_through_it(pair):
    start, goal, pegs, peg_graph = pair
    graph = state_graph(pair_game(*pair).start())
    from_start = plain_distances(start, pegs, peg_graph)
    assert {node.label: node.depth for node in graph.nodes} == from_start
    for node in graph.nodes[::17]:
        assert node.remaining == plain_distances(node.label, pegs, peg_graph)[goal]
        assert node.optimal == (node.depth + node.remaining == from_start[goal])


def test_tic_tac_toe_up_to_symmetry():
    graph = graph_of("tictactoe")
    endings = [node.kind for node in graph.nodes if node.remaining == 0]
    assert len(graph.nodes) == 765
    assert [endings.count(kind) for kind in ("first", "second", "draw")] == [91, 44, 3]
    assert {node.kind for node in graph.nodes if node.optimal} == {"draw"}


def test_a_board_graph_may_begin_after_some_moves():
    start = graph_of("tictactoe", "b2", "b1").nodes[0]
    assert (start.kind, start.remaining) == ("first", 5)


@pytest.mark.parametrize(
    ("name", "size"),
    [
        ("hanoi:disks=9", "19,683 states"),
        ("hanoi:disks=10000", r"3\^10000 states"),
        ("missionaries:n=100000,boat=4", "more than 500 states"),
        ("hanoi:disks=2,pegs=20", "more than 4,000 moves"),
        ("elly:board=4x4", r"more than 500 states \(up to 1.0e\+7"),
        ("gomoku:board=26x26,wrap=torus", "676 cells"),
    ],
)
def test_too_large_a_graph_is_refused_with_its_size(name, size):
    with pytest.raises(GraphTooLargeError, match=size):
        graph_of(name, most_states=500)
