"""Players that do not search: something for a first bot to beat."""

import random

from harary_clients.connection.state import State
from harary_clients.players.python.bot import Bot
from harary_engine.analysis.merit import move_merits


class RandomBot(Bot):
    """Any legal move."""

    def __init__(self, seed: int | None = None) -> None:
        self._chance = random.Random(seed)

    def move(self, state: State) -> str:
        return self._chance.choice(state.legal)


class GreedyBot(RandomBot):
    """The move that looks best at once, with ties broken by chance."""

    def move(self, state: State) -> str:
        merits = move_merits(state.position)
        best = max(merits.values())
        return self._chance.choice([move for move, merit in merits.items() if merit == best])


SIMPLE_BOTS: dict[str, type[RandomBot]] = {"random": RandomBot, "greedy": GreedyBot}
