"""Pegs in plain text: a picture where it fits a terminal, and otherwise a line for each peg."""

from itertools import groupby

from harary_engine.games.hanoi.pegs import PEG_NAMES, Stacks, disk_sizes

WIDTH = 80
TALLEST_PICTURE = 20
NUMBER_WIDTH = 4
RUNS_LISTED = 8


def draw_pegs(stacks: Stacks) -> str:
    piles = [disk_sizes(stack) for stack in stacks]
    disks = sum(map(len, piles))
    room = (WIDTH + 1) // len(piles) - 1
    if disks > TALLEST_PICTURE or room < NUMBER_WIDTH:
        return "\n".join(f"{PEG_NAMES[peg]}: {_listed(pile)}" for peg, pile in enumerate(piles))
    # Disks are drawn to scale if there is room, and all of one width if not.
    to_scale = 2 * disks + 1 <= room
    width = 2 * disks + 1 if to_scale else NUMBER_WIDTH

    def draw(pile: list[int], level: int) -> str:
        if level >= len(pile):
            return "|"
        size = pile[level]
        return f"{size:=^{2 * size + 1}}" if to_scale else f"[{size:>2}]"

    rows = [[draw(pile, level) for pile in piles] for level in range(disks, -1, -1)]
    rows += [["-" * width] * len(piles), list(PEG_NAMES[: len(piles)])]
    return "\n".join(" ".join(f"{cell:^{width}}" for cell in row).rstrip() for row in rows)


def _listed(pile: list[int]) -> str:
    """Sizes from the bottom up, with runs written as `9-5` and a long middle left out."""
    if not pile:
        return "empty"
    runs = []
    for _, run in groupby(enumerate(pile), key=sum):
        first, *rest = (size for _, size in run)
        runs.append(f"{first}-{rest[-1]}" if rest else str(first))
    if len(runs) > RUNS_LISTED:
        half = RUNS_LISTED // 2
        runs = [*runs[:half], "...", *runs[-half:], f"({len(pile)} disks)"]
    return " ".join(runs)
