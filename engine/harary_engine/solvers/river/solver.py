"""The optimum of a river position, how many ways there are to reach it, and which."""

from collections.abc import Iterator
from dataclasses import replace

from harary_engine.games.river import RiverPosition
from harary_engine.games.river.model import State
from harary_engine.solvers.common.attempts import STOPPED_EARLY
from harary_engine.solvers.common.task import LONGEST_LISTED, Solution, Task
from harary_engine.solvers.river.program import Program, goal_program
from harary_engine.solvers.river.search import Search
from harary_engine.stop import StoppedError


def solve_position(position: RiverPosition, task: Task) -> Solution:
    """The optimum comes first, then the counts, so a search cut short keeps what matters most."""
    search = _search_from(position, task)

    def job() -> Solution:
        solution = _counted_optimum(search)
        if solution.result == "unsolvable" or solution.note:
            return solution
        states = search.states if search.explore(to_the_end=True) else None
        note = None if states else search.why_unfinished
        return replace(solution, states=states, note=note, nodes=search.moves_tried)

    return search.run(job)


def optimal_solutions(position: RiverPosition, task: Task) -> tuple[Solution, Iterator[list[str]]]:
    """The optimum with its count, and the solutions themselves, made one at a time."""
    try:
        search = _search_from(position, task)
    except StoppedError:
        return STOPPED_EARLY, iter(())
    solution = search.run(lambda: _counted_optimum(search))
    if solution.length == 0:
        return solution, iter([[]])
    return solution, search.solutions() if solution.solutions else iter(())


def shortest_solution(position: RiverPosition, task: Task) -> Solution:
    """One optimal solution, without the counts."""
    return path_to(goal_program(position.game), position.state, task)


def path_to(program: Program, start: State, task: Task) -> Solution:
    """`solved` with the cheapest way to what is wanted, or `unsolvable` with the states seen."""
    try:
        search = Search(program, start, task)
    except StoppedError:
        return STOPPED_EARLY
    return search.run(lambda: _cheapest_path(search))


def _cheapest_path(search: Search) -> Solution:
    if search.starts_as_wanted:
        return Solution("solved", length=0, optimal=True, moves=[], solutions=1)
    is_finished = search.explore()
    note = None if is_finished else search.why_unfinished
    nodes, cost, bound = search.moves_tried, search.best_cost, search.lower_bound
    if cost is None:
        if is_finished:
            return Solution("unsolvable", solutions=0, states=search.states, nodes=nodes)
        return Solution("unknown", lower_bound=bound, note=note, nodes=nodes)
    path = search.best_path()
    is_listed = len(path) <= LONGEST_LISTED
    moves = search.program.spell((path if is_listed else path[:1]).tolist())
    return Solution(
        "solved",
        length=cost,
        optimal=bound == cost,
        moves=moves if is_listed else None,
        best_move=moves[0],
        lower_bound=None if bound == cost else bound,
        note=note,
        nodes=nodes,
    )


def _search_from(position: RiverPosition, task: Task) -> Search:
    return Search(goal_program(position.game), position.state, task)


def _counted_optimum(search: Search) -> Solution:
    solution = _cheapest_path(search)
    if not solution.length or solution.note:
        return solution
    count = search.count_solutions()
    return replace(solution, solutions=count, note=None if count else search.why_unfinished)
