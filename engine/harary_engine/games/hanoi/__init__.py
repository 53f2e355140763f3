"""The Tower of Hanoi: any pegs, any start and goal, and peg graphs."""

from harary_engine.games.hanoi.game import HanoiGame, HanoiPosition
from harary_engine.games.hanoi.naming import EXAMPLES, NAMES, load

__all__ = ["EXAMPLES", "NAMES", "HanoiGame", "HanoiPosition", "load"]
