"""The state graphs of Hanoi and of river puzzles."""

import heapq
import textwrap
from collections import defaultdict

from harary_engine.analysis.graph.model import Edge, GraphTooLargeError, Node, StateGraph
from harary_engine.games.hanoi import HanoiPosition
from harary_engine.games.hanoi.pegs import move_name, neighbours, spell, stacks_of
from harary_engine.games.integers import counted
from harary_engine.games.river import RiverPosition
from harary_engine.games.river.model import after

SINK = "eaten"
LABEL_WIDTH = 30
MOST_DISKS_COUNTED = 20


def hanoi_graph(start: HanoiPosition, most_states: int) -> StateGraph:
    game = start.game
    if game.pegs**game.disks > most_states:
        exact = f" = {game.pegs**game.disks:,}" if game.disks <= MOST_DISKS_COUNTED else ""
        raise GraphTooLargeError(game, f"{game.pegs}^{game.disks}{exact} states", most_states)
    graph = StateGraph(game, most_states)
    queue = [start.places]
    graph.add_node(start.places, Node(start, spell(start.places), 0))
    for number, places in enumerate(queue):
        for route, reached in neighbours(places, game.routes.values()):
            if reached not in graph.numbers:
                position = HanoiPosition(game, None, None, stacks_of(reached, game.pegs))
                graph.add_node(
                    reached, Node(position, spell(reached), graph.nodes[number].depth + 1)
                )
                queue.append(reached)
            graph.add_edge(Edge(number, graph.numbers[reached], move_name(route)))
    _solve(graph, by_time=False)
    return graph


def river_graph(start: RiverPosition, most_states: int, safe_only: bool) -> StateGraph:
    """As a model checker counts them, unsafe states are kept, and all lead to one sink."""
    game = start.game
    graph = StateGraph(game, most_states)
    _check_river_size(start, graph, safe_only)
    queue = [start.state]
    graph.add_node(start.state, Node(start, _banks_label(start), 0))
    for state in queue:
        number = graph.numbers[state]
        for move, reached, cost, danger in game.crossings(state):
            if danger and safe_only:
                continue
            if reached not in graph.numbers:
                position = game.position_at(reached)
                node = Node(position, _banks_label(position), graph.nodes[number].depth + 1)
                graph.add_node(reached, node)
                if danger:
                    node.kind, node.note = "unsafe", f"Unsafe: {danger}"
                else:
                    queue.append(reached)
            graph.add_edge(Edge(number, graph.numbers[reached], move, cost))
    _add_sink(graph)
    _solve(graph, game.puzzle.by_time)
    return graph


def _check_river_size(start: RiverPosition, graph: StateGraph, safe_only: bool) -> None:
    """Counting is many times quicker than labelling each state and finding its broken rule."""
    game, seen, queue, moves = start.game, {start.state}, [start.state], 0
    for state in queue:
        legal = set(game.moves_from(state))
        for move in game.moves_from(state, unsafe=not safe_only):
            reached, moves = after(state, move), moves + 1
            if reached not in seen:
                seen.add(reached)
                queue += [reached] * (move in legal)
            graph.check_size(len(seen), moves)


def _banks_label(position: RiverPosition) -> str:
    described = position.describe()
    lines = []
    for place, pieces in described["banks"].items():
        names = [name if count == 1 else f"{count}*{name}" for name, count in pieces.items()]
        names += ["[boat]"] if place == described["boat"] else []
        lines += textwrap.wrap(f"{place}: {' '.join(names) or '-'}", LABEL_WIDTH)
    return "\n".join(lines)


def _add_sink(graph: StateGraph) -> None:
    if unsafe := [number for number, node in enumerate(graph.nodes) if node.kind == "unsafe"]:
        depth = graph.nodes[unsafe[0]].depth + 1
        graph.add_node(SINK, Node(None, SINK, depth, "sink", "Every unsafe state ends here."))
        for number in unsafe:
            graph.add_edge(Edge(number, graph.numbers[SINK], None))


def _solve(graph: StateGraph, by_time: bool) -> None:
    for node in graph.nodes:
        if node.kind == "safe" and node.position and node.position.outcome:
            node.kind = "goal" if node.position.outcome.winner else "safe"
    _measure_from_goals(graph)
    for edge in graph.edges:
        here, there = graph.nodes[edge.source].remaining, graph.nodes[edge.target].remaining
        edge.best = there is not None and here == there + edge.cost
    graph.follow_best_moves()

    def cost(amount: int) -> str:
        return f"a time of {amount}" if by_time else counted(amount, "move")

    for node in graph.nodes:
        if node.remaining:
            node.note = f"The goal takes {cost(node.remaining)} from here."
        elif not node.note:
            node.note = "Solved." if node.kind == "goal" else "No goal can be reached from here."
    graph.summary = counted(len(graph.nodes), "state")
    if unsafe := sum(node.kind == "unsafe" for node in graph.nodes):
        graph.summary += f": {len(graph.nodes) - unsafe - 1} safe, {unsafe} unsafe and the sink"
    if (optimum := graph.nodes[0].remaining) is None:
        graph.summary += "; unsolvable"
    else:
        graph.summary += f"; {counted(graph.optimal_paths, 'optimal solution')}, in {cost(optimum)}"


def _measure_from_goals(graph: StateGraph) -> None:
    arrivals = defaultdict(list)
    for edge in graph.edges:
        arrivals[edge.target].append(edge)
    heap = [(0, number) for number, node in enumerate(graph.nodes) if node.kind == "goal"]
    while heap:
        remaining, number = heapq.heappop(heap)
        if graph.nodes[number].remaining is None:
            graph.nodes[number].remaining = remaining
            for edge in arrivals[number]:
                heapq.heappush(heap, (remaining + edge.cost, edge.source))
