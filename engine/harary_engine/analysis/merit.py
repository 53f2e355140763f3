"""How good each move looks without any search."""

from collections import Counter
from collections.abc import Iterator

from harary_engine.games import Position
from harary_engine.games.board import BoardPosition
from harary_engine.games.hanoi import HanoiPosition
from harary_engine.games.river import RiverPosition

Merit = tuple[float, ...]
"""Compared in order; higher is better."""

# A winning set counts this many times as much for each stone less that it needs.
NEARNESS = 6.0


def move_merits(position: Position) -> dict[str, Merit]:
    if isinstance(position, BoardPosition):
        return _board_merits(position)
    return _puzzle_merits(position)


def ranked_moves(position: Position) -> list[str]:
    """The legal moves, with the one that looks best first."""
    merits = move_merits(position)
    return sorted(merits, key=merits.__getitem__, reverse=True)


def _open_sets(position: BoardPosition, player: int) -> Iterator[tuple[tuple[int, ...], int]]:
    """The cells of each set that `player` could still win with, and how many of them are empty."""
    game = position.game
    if game.rules.builds(player):
        own, hostile = position.stones[player], position.stones[1 - player]
        for cells, mask in zip(game.winning_sets, game.winning_masks, strict=True):
            if not mask & hostile:
                yield cells, len(cells) - (mask & own).bit_count()


def stones_next_turn(position: BoardPosition, player: int) -> int:
    return position.stones_left if player == position.player else position.game.rules.p


def _board_merits(position: BoardPosition) -> dict[str, Merit]:
    """Win, or else stop a win, or else take the cell in the most nearly finished sets."""
    game, mover = position.game, position.player
    wins, blocks, promise = ([0.0] * game.cell_count for _ in range(3))
    for player, urgent in ((mover, wins), (1 - mover, blocks)):
        reach = stones_next_turn(position, player)
        for cells, missing in _open_sets(position, player):
            merits, weight = urgent if missing <= reach else promise, NEARNESS**-missing
            for cell in cells:
                merits[cell] += weight
    cells_by_move = {move: game.layout.numbers[move] for move in position.legal_moves}
    return {move: (wins[n], blocks[n], promise[n]) for move, n in cells_by_move.items()}


def _puzzle_merits(position: Position) -> dict[str, Merit]:
    """Finish, or else go where it has been least often, and there nearest to the goal."""
    visits: Counter[object] = Counter()
    earlier: Position | None = position
    while earlier:
        visits[earlier.key] += 1
        earlier = earlier.previous
    reached = {move: position.play(move) for move in position.legal_moves}
    return {
        move: (bool(after.outcome), -visits[after.key], _progress(after), -after.cost)
        for move, after in reached.items()
    }


def _progress(position: Position) -> int:
    """What is already where it has to end. A disk counts for more than all smaller ones."""
    if isinstance(position, HanoiPosition):
        pegs = zip(position.stacks, position.game.goal_stacks, strict=True)
        return sum(stack & goal for stack, goal in pegs)
    assert isinstance(position, RiverPosition)
    return sum(
        min(position.state[place][kind], wanted)
        for kind, goal in enumerate(position.game.puzzle.goals)
        for place, wanted in enumerate(goal or ())
    )
