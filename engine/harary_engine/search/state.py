"""The one record that holds a thread's game, position and search.

A set's *need* is the stones that a player still lacks in it, plus BLOCKED for each of the
opponent's stones. A set is *live* for a player while its need is below BLOCKED, and is a *threat*
when one turn can complete it.

A *step* is one stone or a pass, counted from the empty board; a *ply* is a step counted from the
root of the search.
"""

from typing import Any

import numpy as np

from harary_engine.games.board.limits import MAX_CELLS, MAX_SET_CELLS, MAX_SET_SIZE, MAX_SETS
from harary_engine.kernel.records import LANES
from harary_engine.search.network.line_patterns import LINES, MOST_SEEN_BY, PATTERNS

MAX_PLY = 128
MOST_DEFERRED = 32
PADDED_CELLS = -(-MAX_CELLS // LANES) * LANES
MAX_STEPS = MAX_CELLS + 4

BLOCKED = 64
# A set can be blocked by each of its cells, and once more if its player does not see it.
NEED_VALUES = BLOCKED * (MAX_SET_SIZE + 2)

# The two watch lists: sets within one turn of complete, and within two.
ONE_TURN, TWO_TURNS = 0, 1

NO_SET = -1
NO_CELL = -1

# A win at ply n scores WIN - n. Only proved results lie beyond PROVED.
WIN = 1 << 22
PROVED = WIN - 4 * MAX_PLY
# Scores and the priorities of moves are log-odds, and volatility is a log, in these units.
SCORE_ONE = 256
PRIORITY_ONE = 64
VOLATILITY_ONE = 64

# First in the record, so that each vector fills a cache line. See nnue.py.
_NETWORK: list[Any] = [
    ("pattern_vector", np.int16, (PATTERNS, LANES)),
    ("accumulator", np.int16, (PADDED_CELLS, LANES)),
    ("feature_total", np.int16, (MAX_PLY, LANES)),
    ("products", np.int16, (LANES, LANES)),
    ("replaced", np.int16, (MAX_PLY, MOST_SEEN_BY, LANES)),  # the accumulators before a move
    ("inputs", np.int16, LANES),  # of the layer being worked out
    ("policy", np.int32, (2, LANES)),
    ("context", np.int16, (2, LANES, LANES)),
    ("units", np.int16, LANES),  # the hidden ones, in the position with `units_key`
    ("hidden", np.int16, (2, LANES, LANES)),
    ("hidden_bias", np.int32, LANES),
    ("turn_bias", np.int32, LANES),
    ("second", np.int16, (LANES, LANES)),
    ("second_bias", np.int32, LANES),
    ("output", np.int32, (2, LANES)),  # from each hidden layer
    ("volatility", np.int32, (2, LANES)),
    ("pattern", np.uint16, (MAX_CELLS, LINES)),
    ("blank_pattern", np.uint16, (MAX_CELLS, LINES)),  # on the empty board
    ("seen_by", np.uint16, (MAX_CELLS, MOST_SEEN_BY, 3)),
    ("seen_by_count", np.uint8, MAX_CELLS),
    ("has_lines", np.bool_),  # whether the game's network sees lines
    ("uses_network", np.bool_),
    ("sees_lines", np.bool_),  # or else it sees sets, by the fields below
    ("units_key", np.int64),
    ("extra_bits", np.int64),
    ("pattern_half", np.int64),
    ("empty_pattern", np.uint16, MAX_SETS),
    ("set_pattern", np.uint16, MAX_SETS),
    ("roles", np.uint8, MAX_SET_CELLS),  # beside set_cells
    ("pattern_steps", np.uint16, MAX_SET_CELLS),  # beside cell_sets
]
_GAME: list[Any] = [
    ("cell_count", np.int64),
    ("set_count", np.int64),
    ("turn_stones", np.int64),  # in each turn after the first
    ("builds", np.uint8, 2),
    ("owner", np.uint8, MAX_STEPS),
    ("stones_left", np.uint8, MAX_STEPS),
    # The cells of set n are set_cells[set_start[n]:set_start[n + 1]], and likewise the other way.
    ("set_start", np.uint32, MAX_SETS + 1),
    ("set_cells", np.uint16, MAX_SET_CELLS),
    ("cell_start", np.uint32, MAX_CELLS + 1),
    ("cell_sets", np.uint16, MAX_SET_CELLS),
    ("stone_keys", np.int64, (2, MAX_CELLS)),
    ("step_keys", np.int64, MAX_STEPS),
    ("weight", np.int64, NEED_VALUES),  # of a set, by its need
    ("typical_potential", np.int64),
    ("brief_nodes", np.int64),  # so many take only a few milliseconds in this game
]
_POSITION: list[Any] = [
    ("step", np.int64),
    ("key", np.int64),
    ("empty", np.int64, MAX_CELLS),  # all ones or zero, to mask with
    ("need", np.uint16, (2, MAX_SETS)),
    # A set joins a watch list as its need falls, and stays even when blocked: readers check the
    # need. Taking a stone back then only returns to the lengths of the step before.
    ("watched", np.uint16, (2, 2, MAX_SETS)),  # [player, list, i]
    ("watched_count", np.uint16, (MAX_STEPS, 2, 2)),
    ("potential", np.int64, (MAX_PLY, MAX_CELLS)),  # see potentials.py
]
_SEARCH: list[Any] = [
    ("root_step", np.int64),
    ("nodes", np.int64),  # of alpha-beta
    ("threat_nodes", np.int64),
    ("most_nodes", np.int64),  # of both together
    ("node_limit", np.int64),  # the same, for the search under way
    ("grace_nodes", np.int64),  # until there are this many, neither that limit nor a stop counts
    ("aborted", np.bool_),
    ("age", np.int64),
    ("moves", np.int32, (MAX_PLY, PADDED_CELLS)),  # see moves.py
    ("best_move", np.int64, MAX_PLY),
    ("played", np.int64, MAX_PLY),  # the line that alpha-beta is in
    ("doubt", np.int64, MAX_PLY),  # see pruning.py
    # See move_picker.py: the last rank taken in each ply's order, and the deferred moves.
    ("last_rank", np.int64, MAX_PLY),
    ("deferred_ranks", np.int64, MAX_PLY),
    ("deferred", np.int32, (MAX_PLY, MOST_DEFERRED)),
    ("tally", np.int32, MAX_CELLS),  # zero between uses
    ("history", np.int32, (2, MAX_CELLS)),  # how well each move has done elsewhere
    ("countermove", np.int16, (2, MAX_CELLS)),  # what last refuted a move on the cell
    ("jitter", np.int32, MAX_CELLS),  # breaks ties between moves
    ("vcf_nodes", np.int64),  # the nodes that one VCF search may take
    ("vcf_nodes_left", np.int64),
    ("lacks_vcf", np.uint8, MAX_PLY),  # of the mover, as a search at the ply before has shown
    ("zone", np.int64, MAX_CELLS),  # a cell is in the zone if it holds zone_stamp
    ("zone_stamp", np.int64),
    ("won_by_vcf", np.bool_),  # whether the last win found was a VCF, so that its zone holds
    ("depth_cuts", np.int64),  # how often the threat-space search has met its depth limit
]
STATE = np.dtype(_NETWORK + _GAME + _POSITION + _SEARCH, align=True)
