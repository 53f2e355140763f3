"""A state graph, apart from how it is found and how it is drawn."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Literal

from harary_engine.games import Game, HararyError, Position

# Eight disks on three pegs, the default tower, still fit.
MOST_STATES = 7_000
MOVES_A_STATE = 8
"""The limit on moves is this many times the limit on states."""

Kind = Literal["safe", "goal", "unsafe", "sink", "first", "second", "draw"]
"""A board position's kind is its result with best play."""


class GraphTooLargeError(HararyError):
    def __init__(self, game: Game, size: str, most_states: int) -> None:
        super().__init__(
            f"the graph of {game.title} has {size}, too many to draw (the limit is "
            f"{most_states:,} states and {MOVES_A_STATE * most_states:,} moves); try a smaller game"
        )
        self.size = size


@dataclass
class Node:
    position: Position | None
    """None for the sink."""
    label: str
    depth: int
    """The fewest moves from the start."""
    kind: Kind = "safe"
    note: str = ""
    remaining: int | None = None
    """The least cost to a goal, or on a board the moves left with best play."""
    optimal: bool = False


@dataclass
class Edge:
    source: int
    target: int
    move: str | None
    """None on the way to the sink."""
    cost: int = 1
    best: bool = False
    """Whether no move from `source` is better."""
    optimal: bool = False
    """Whether best moves from the start lead along it."""


@dataclass
class StateGraph:
    """Nodes are numbered in breadth-first order, so the start is node 0."""

    game: Game
    most_states: int
    nodes: list[Node] = field(default_factory=list)
    edges: list[Edge] = field(default_factory=list)
    numbers: dict[Hashable, int] = field(default_factory=dict)
    optimal_paths: int = 0
    summary: str = ""

    def add_node(self, key: Hashable, node: Node) -> None:
        self.check_size(len(self.nodes) + 1, len(self.edges))
        self.numbers[key] = len(self.nodes)
        self.nodes.append(node)

    def add_edge(self, edge: Edge) -> None:
        self.check_size(len(self.nodes), len(self.edges) + 1)
        self.edges.append(edge)

    def check_size(self, states: int, moves: int) -> None:
        most = self.most_states
        if states > most:
            raise GraphTooLargeError(self.game, f"more than {most:,} states", most)
        if moves > MOVES_A_STATE * most:
            raise GraphTooLargeError(self.game, f"more than {MOVES_A_STATE * most:,} moves", most)

    def follow_best_moves(self) -> None:
        """Mark and count the optimal paths, given `remaining` and `best`."""
        if self.nodes[0].remaining is None:
            return
        paths_to = [1] + [0] * (len(self.nodes) - 1)
        best = [edge for edge in self.edges if edge.best]
        for edge in sorted(best, key=lambda edge: -(self.nodes[edge.source].remaining or 0)):
            edge.optimal = paths_to[edge.source] > 0
            paths_to[edge.target] += paths_to[edge.source]
        for node, paths in zip(self.nodes, paths_to, strict=True):
            node.optimal = paths > 0
            self.optimal_paths += paths if node.remaining == 0 else 0
