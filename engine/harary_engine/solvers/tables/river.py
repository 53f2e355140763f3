"""The missionaries and cannibals for every number of them and every boat."""

from harary_engine.games import HararyError, load_game
from harary_engine.solvers.dispatch import solve
from harary_engine.solvers.tables.table import Entry, Table

MOST_N, MOST_BOAT = 200, 20


def missionaries_tables(most_n: int = 12, most_boat: int = 6) -> list[Table]:
    if not (1 <= most_n <= MOST_N and 2 <= most_boat <= MOST_BOAT):
        raise HararyError(
            f"this table takes n from 1 to {MOST_N} and a boat from 2 to {MOST_BOAT}; "
            "for a larger puzzle, try harary solve missionaries:n=1000,boat=4"
        )
    boats = range(2, most_boat + 1)
    solved = [
        [solve(load_game(f"missionaries:n={n},boat={boat}")) for boat in boats]
        for n in range(1, most_n + 1)
    ]

    def table(title: str, field: str, note: str | None = None) -> Table:
        rows: list[list[Entry]] = [
            [n, *(getattr(solution, field) for solution in row)]
            for n, row in enumerate(solved, start=1)
        ]
        return Table(title, ["n", *(f"boat={boat}" for boat in boats)], rows, note)

    return [
        table("Fewest crossings", "length", "Where none is given, there is no solution."),
        table("Optimal solutions", "solutions"),
        table("Reachable safe states", "states"),
    ]
