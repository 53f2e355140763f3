"""A model answer to course.toml: A* for puzzles, and minimax for board games.

harary grade course.toml course_bot.py
"""

import heapq
from itertools import count

import minimax_bot

from harary_clients.sdk import State
from harary_engine import Position

plans: dict[str, list[str]] = {}


def move(state: State) -> str:
    if not state.game.is_puzzle:
        return minimax_bot.move(state)
    # Searching again for each move would expand the same positions many times.
    if state.match not in plans:
        plans[state.match] = a_star(state.position)
    return plans[state.match][len(state.moves)]


def a_star(start: Position) -> list[str]:
    rules = start.game.describe()
    times = {piece["name"]: piece["time"] for piece in rules.get("pieces", [])}
    is_bridge = rules.get("minimize") == "time"
    order, costs = count(), {start: 0}
    queue = [(0, next(order), start)]
    while not (position := heapq.heappop(queue)[-1]).outcome:
        if position.cost > costs[position]:
            continue
        for after in map(position.play, position.legal_moves):
            if after not in costs or after.cost < costs[after]:
                costs[after] = after.cost
                estimate = time_left(after, times, rules["seats"]) if is_bridge else 0
                heapq.heappush(queue, (after.cost + estimate, next(order), after))
    return position.moves


def time_left(position: Position, times: dict[str, int], seats: int) -> int:
    """Never too much: at best the slowest walkers cross together, and nobody comes back."""
    waiting = position.describe()["banks"]["near"]
    paces = [times[name] for name, number in waiting.items() for _ in range(number)]
    return sum(sorted(paces, reverse=True)[::seats])
