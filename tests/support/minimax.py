"""A plain minimax to check the searches against, and random small games to try them on."""

import random
from functools import cache

from harary_engine import GameError, load_game

SHAPES = [
    "XX",
    "XXX",
    "X./XX",
    "XXXX",
    "X../XXX",
    "XXX/.X.",
    "XX./.XX",
    "XX/XX",
    "X.X",
    "X.../XXXX",
]


def minimax(position):
    """The result, and the least stones that the winner still needs (None for a draw)."""
    game, rules = position.game, position.game.rules

    @cache
    def value(stones, count):
        if count == game.cell_count:
            return None, 0
        player, outcomes = rules.owner(count), []
        for cell in range(game.cell_count):
            if (stones[0] | stones[1]) >> cell & 1:
                continue
            owned = stones[player] | 1 << cell
            if rules.builds(player) and any(m & owned == m for m in game.masks_through[cell]):
                return player, 1
            winner, length = value((stones[0], owned) if player else (owned, stones[1]), count + 1)
            outcomes.append((winner, length + (winner == player)))
        return max(
            outcomes,
            key=lambda o: (0, 0) if o[0] is None else (1, -o[1]) if o[0] == player else (-1, o[1]),
        )

    if position.outcome:
        return position.outcome.winner or "draw", 0 if position.outcome.winner else None
    winner, length = value(position.stones, position.move_count)
    return ("draw", None) if winner is None else (("first", "second")[winner], length)


def random_game(chance):
    while True:
        shapes = "+".join(chance.sample(SHAPES, chance.choice([1, 1, 2])))
        name = chance.choice([f"animal:shape={shapes}"] * 2 + [f"mnk:k={chance.randint(3, 4)}"])
        options = {
            "board": f"{chance.randint(3, 6)}x{chance.randint(3, 5)}",
            "rules": chance.choice(["strong", "strong", "weak"]),
            "handicap": chance.choice([0, 0, 0, 0, 1, 2]),
            "p": chance.choice([1, 1, 1, 1, 2, 3]),
            "q": chance.choice([1, 1, 1, 2]),
            "wrap": chance.choice(["none"] * 4 + ["torus"]),
            "grid": chance.choice(["square"] * 3 + ["hex", "triangle"]),
        }
        try:
            return load_game(",".join([name, *(f"{k}={v}" for k, v in options.items())]))
        except GameError:
            continue


def random_positions(seed, count, empty_cells=9):
    """Unfinished positions of random games, with at most `empty_cells` left."""
    chance = random.Random(seed)
    while count:
        position = random_game(chance).start()
        while position and len(position.legal_moves) > empty_cells:
            moves = chance.sample(position.legal_moves, len(position.legal_moves))
            quiet = (after for after in map(position.play, moves) if not after.outcome)
            position = next(quiet, None)
        if position:
            count -= 1
            yield position
