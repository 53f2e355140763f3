"""The state graph of a small board game, with one node for a position's symmetric forms."""

from collections import defaultdict, deque
from decimal import Decimal
from math import comb
from typing import cast

from harary_engine.analysis.graph.model import Edge, GraphTooLargeError, Kind, Node, StateGraph
from harary_engine.games.board import BoardPosition
from harary_engine.games.board.rules import FIRST
from harary_engine.games.integers import counted

# On a larger board, even finding the symmetries may take seconds.
MOST_CELLS = 64
MARKS = {"first": "X", "second": "O"}


def board_graph(start: BoardPosition, most_states: int) -> StateGraph:
    graph = StateGraph(start.game, most_states)
    if start.game.cell_count > MOST_CELLS:
        size = f"{start.game.cell_count} cells and up to {_arrangements(start)} positions"
        raise GraphTooLargeError(start.game, size, most_states)
    try:
        _explore(graph, start)
    except GraphTooLargeError as error:
        size = f"{error.size} (up to {_arrangements(start)} before symmetry)"
        raise GraphTooLargeError(start.game, size, most_states) from None
    _minimax(graph)
    graph.follow_best_moves()
    graph.summary = f"{counted(len(graph.nodes), 'state')} up to symmetry; {graph.nodes[0].note}"
    return graph


def _explore(graph: StateGraph, start: BoardPosition) -> None:
    game = start.game
    cell_images = list(zip(*game.symmetries, strict=True))

    def with_stone(images: list[int], player: int, cell: int) -> list[int]:
        """An image under a symmetry is one number, with the second player's stones above."""
        lowest = 1 << player * game.cell_count
        return [image | lowest << to for image, to in zip(images, cell_images[cell], strict=True)]

    images = [0] * len(game.symmetries)
    for number, move in enumerate(start.moves):
        images = with_stone(images, game.rules.owner(number), game.layout.numbers[move])
    graph.add_node(min(images), Node(start, "\n".join(start.rows), 0))
    queue = deque([(0, start, images)])
    while queue:
        number, position, images = queue.popleft()
        reached = set()
        for move in position.legal_moves:
            after = with_stone(images, position.player, game.layout.numbers[move])
            if (key := min(after)) not in graph.numbers:
                child = position.play(move)
                depth = child.move_count - start.move_count
                graph.add_node(key, Node(child, "\n".join(child.rows), depth))
                queue.append((graph.numbers[key], child, after))
            if key not in reached:
                reached.add(key)
                graph.add_edge(Edge(number, graph.numbers[key], move))


def _minimax(graph: StateGraph) -> None:
    """The winner hurries and the loser delays."""
    moves_from = defaultdict(list)
    for edge in graph.edges:
        moves_from[edge.source].append(edge)
    for number, node in reversed(list(enumerate(graph.nodes))):
        position = cast(BoardPosition, node.position)
        if position.outcome:
            node.kind, node.remaining = position.outcome.winner or "draw", 0
        else:
            worths = [
                _worth(graph.nodes[edge.target], position.turn) for edge in moves_from[number]
            ]
            for edge, worth in zip(moves_from[number], worths, strict=True):
                if worth == max(worths):
                    edge.best, child = True, graph.nodes[edge.target]
                    node.kind, node.remaining = child.kind, 1 + (child.remaining or 0)
        node.note = _verdict(node, position)


def _worth(node: Node, mover: Kind) -> tuple[int, int]:
    moves = node.remaining or 0
    if node.kind == mover:
        return 1, -moves
    return 0 if node.kind == "draw" else -1, moves


def _verdict(node: Node, position: BoardPosition) -> str:
    if not node.remaining:
        return "Drawn." if node.kind == "draw" else f"{MARKS[node.kind]} has won."
    result = "a draw"
    if node.kind != "draw":
        result = f"{MARKS[node.kind]} wins after {counted(node.remaining, 'more move')}"
    return f"{MARKS[position.turn]} to move: {result} with best play."


def _arrangements(start: BoardPosition) -> str:
    """The ways to fill the board in turn if no win ended the game, such as `1.0e+7`."""
    empty_cells, first_stones, total = start.game.cell_count - start.move_count, 0, 1
    for stones in range(1, empty_cells + 1):
        first_stones += start.game.rules.owner(start.move_count + stones - 1) == FIRST
        total += comb(empty_cells, stones) * comb(stones, first_stones)
    return f"{Decimal(total):.2g}"
