"""What a board game is apart from its board: the shapes to build, and the turn order."""

from dataclasses import dataclass

from harary_engine.games.board.grids import Grid, Shape

FIRST, SECOND = 0, 1


@dataclass(frozen=True)
class Rules:
    grid: Grid
    shapes: tuple[Shape, ...]
    """Each shape as it is shown to the players."""
    forms: tuple[Shape, ...]
    """Every orientation of every shape, normalised."""
    k: int | None
    """The length of the line, if the game is k in a row."""
    weak: bool
    """Whether only the first player builds."""
    handicap: int
    p: int
    """Stones on each turn after the first."""
    q: int
    """Stones on the first turn, before the handicap."""

    @property
    def opening_stones(self) -> int:
        return self.q + self.handicap

    def owner(self, stone: int) -> int:
        """FIRST or SECOND: who places the stone of this number, counted from 0."""
        if stone < self.opening_stones:
            return FIRST
        return (1 + (stone - self.opening_stones) // self.p) % 2

    def stones_left(self, stone: int) -> int:
        """How many stones the turn still has when this one is due, counting it."""
        if stone < self.opening_stones:
            return self.opening_stones - stone
        return self.p - (stone - self.opening_stones) % self.p

    def builds(self, player: int) -> bool:
        return player == FIRST or not self.weak
