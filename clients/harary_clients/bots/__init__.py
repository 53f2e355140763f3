"""The built-in players."""

from harary_clients.bots.simple import GreedyBot, RandomBot

SIMPLE_BOTS: dict[str, type[RandomBot]] = {"random": RandomBot, "greedy": GreedyBot}
