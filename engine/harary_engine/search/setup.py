"""Loading a game and a position into a search state."""

import hashlib
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from harary_engine.games.board import BoardGame
from harary_engine.kernel.jit import Record, inline, kernel
from harary_engine.kernel.records import widen
from harary_engine.search import potentials
from harary_engine.search.board import need_of, watch
from harary_engine.search.evaluation import make_move, start_evaluation, unmake_move
from harary_engine.search.network.line_patterns import LINES, geometry
from harary_engine.search.network.set_patterns import set_geometry
from harary_engine.search.state import BLOCKED, MAX_STEPS, NO_CELL, ONE_TURN, TWO_TURNS
from harary_engine.search.table import AGES

# At worst a node reads every cell of every set. Reading this many takes about 10 ms.
BRIEF_CELLS = 12_000_000
FIRST_MARK, SECOND_MARK = b"XO"


def load_game(state: Record, game: BoardGame) -> None:
    sizes = np.fromiter(map(len, game.winning_sets), np.int64)
    cells = np.fromiter(chain.from_iterable(game.winning_sets), np.int16)
    sets_a_cell = np.bincount(cells, minlength=game.cell_count)
    state.cell_count, state.set_count = game.cell_count, len(sizes)
    state.set_start[1 : len(sizes) + 1] = np.cumsum(sizes)
    state.set_cells[: len(cells)] = cells
    state.cell_start[1 : game.cell_count + 1] = np.cumsum(sets_a_cell)
    set_ids = np.repeat(np.arange(len(sizes)), sizes)
    state.cell_sets[: len(cells)] = set_ids[np.argsort(cells, kind="stable")]

    state.countermove[:] = NO_CELL
    state.brief_nodes = BRIEF_CELLS // (len(cells) + game.cell_count)

    rules = game.rules
    state.turn_stones, state.builds[:] = rules.p, [rules.builds(0), rules.builds(1)]
    state.owner[:] = [rules.owner(step) for step in range(MAX_STEPS)]
    state.stones_left[:] = [rules.stones_left(step) for step in range(MAX_STEPS)]

    state.weight[:] = potentials.set_weights(int(sizes.max()), rules.p)
    busiest_cell = np.bincount(cells, np.repeat(state.weight[sizes], sizes)).max()
    state.typical_potential = max(1, int(potentials.TYPICAL_CELLS * busiest_cell))

    # Each game has keys of its own, so that one table serves many games at once.
    seed = int.from_bytes(hashlib.sha256(game.name.encode()).digest())
    random = np.random.default_rng(seed)
    for keys in (state.stone_keys, state.step_keys):
        keys[:] = random.integers(-(1 << 63), 1 << 63, keys.shape)


def load_line_patterns(state: Record, game: BoardGame) -> None:
    """For the network of five in a row."""
    lines, count = geometry(game.layout.width, game.layout.height), game.cell_count
    state.blank_pattern[:count] = lines.empty_patterns
    state.seen_by[:count], state.seen_by_count[:count] = lines.seen_by, lines.seen_by_count


def load_set_patterns(state: Record, game: BoardGame) -> None:
    """For the network of any other game."""
    sets, entries = set_geometry(game), state.cell_start[game.cell_count]
    state.roles[:entries], state.pattern_half = sets.roles, sets.half
    state.pattern_steps[:entries] = sets.steps_by_cell
    state.empty_pattern[: state.set_count] = sets.empty_patterns


@inline
def _clear_board(state: Record) -> None:
    state.step = state.key = 0
    for set_id in range(state.set_count):
        size = state.set_start[set_id + 1] - state.set_start[set_id]
        for player in range(2):
            state.need[player, set_id] = widen(size) + (0 if state.builds[player] else BLOCKED)
        state.set_pattern[set_id] = state.empty_pattern[set_id]
    for cell in range(state.cell_count):
        state.empty[cell] = -1
        for line in range(LINES):
            state.pattern[cell, line] = state.blank_pattern[cell, line]


@inline
def _add_stone(state: Record, cell: int, player: int) -> None:
    state.step += 1
    state.empty[cell] = 0
    state.key ^= state.stone_keys[player, cell]
    for i in range(state.cell_start[cell], state.cell_start[cell + 1]):
        set_id = state.cell_sets[i]
        state.need[player, set_id] -= 1
        state.need[1 - player, set_id] += BLOCKED
        state.set_pattern[set_id] += state.pattern_steps[i]
    for i in range(state.seen_by_count[cell] if state.has_lines else 0):
        seer, line = state.seen_by[cell, i, 0], state.seen_by[cell, i, 1]
        state.pattern[seer, line] += (player + 1) * state.seen_by[cell, i, 2]


@kernel
def load_position(state: Record, marks: NDArray[np.uint8]) -> None:
    """From the letters of `BoardPosition.marks`. `begin_search` must follow."""
    _clear_board(state)
    for cell in range(state.cell_count):
        if marks[cell] == FIRST_MARK or marks[cell] == SECOND_MARK:
            _add_stone(state, cell, widen(marks[cell] == SECOND_MARK))
    state.root_step = state.step


def overlook_sets(state: Record, share: float, random: np.random.Generator) -> None:
    """Hide a share of both players' sets, except those that the mover can complete at once."""
    needs = state.need[:, : state.set_count]
    hidden = (random.random(needs.shape) < share) & (needs < BLOCKED)
    player = state.owner[state.step]
    hidden[player] &= needs[player] > state.stones_left[state.step]
    needs[hidden] += BLOCKED
    # What is found with sets overlooked must not be taken for the truth later.
    state.key ^= random.integers(1 << 63)


@kernel
def begin_search(state: Record, uses_network: bool, most_nodes: int, vcf_nodes: int) -> None:
    """Clear the last search and derive the rest of the position from the needs."""
    state.uses_network, state.sees_lines = uses_network, uses_network and state.has_lines
    state.most_nodes, state.vcf_nodes = most_nodes, vcf_nodes
    state.nodes = state.threat_nodes = 0
    state.age = (state.age + 1) % AGES
    state.best_move[0] = NO_CELL
    for cell in range(state.cell_count):
        state.history[0, cell] = state.history[1, cell] = 0
    for player in range(2):
        for which in range(2):
            state.watched_count[state.step, player, which] = 0
        for set_id in range(state.set_count):
            need = need_of(state, player, set_id)
            if need <= 2 * state.turn_stones:
                watch(state, player, ONE_TURN if need <= state.turn_stones else TWO_TURNS, set_id)
    start_evaluation(state)


@kernel
def change_stone(state: Record, cell: int) -> None:
    """Place a stone on an empty cell, or lift the last stone placed."""
    if state.empty[cell]:
        make_move(state, cell)
    else:
        unmake_move(state, cell)
