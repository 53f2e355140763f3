"""Breadth-first search, which solves a small Hanoi or river puzzle in the fewest moves.

harary bot puzzle_bot.py --game missionaries
"""

from collections import deque

from harary_clients.sdk import State


def move(state: State) -> str:
    seen = {state.position.key}
    queue = deque([state.position])
    while queue:
        position = queue.popleft()
        if position.outcome:
            return position.moves[len(state.moves)]
        for candidate in position.legal_moves:
            after = position.play(candidate)
            if after.key not in seen:
                seen.add(after.key)
                queue.append(after)
    return state.legal[0]  # There is no solution.
