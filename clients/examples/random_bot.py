"""Plays any game, badly.

harary bot random_bot.py --game elly:board=4x4 --opponent greedy
"""

import random

from harary_clients.sdk import State


def move(state: State) -> str:
    return random.choice(state.legal)
