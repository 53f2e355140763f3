"""The bounds that keep any definition, whoever sends it, quick to load and to play."""

MAX_KINDS = 100
MAX_GROUPS = 100
MAX_ISLANDS = 3
MAX_RULES = 200
MAX_NUMBER = 1_000_000
"""For a count, a weight, a time or the seats."""

LONGEST_NAME = 24
LONGEST_ICON = 12
LONGEST_TITLE = 80
LONGEST_SENTENCE = 200
LONGEST_SUMMARY = 1000
LONGEST_CONDITION = 1000
LONGEST_MOVE = 4000
LONGEST_FILE = 60_000

MAX_NESTING = 20
MAX_FACTOR = 1000
MAX_CONDITION_TEXT = 10_000
"""Characters in all the conditions of a puzzle."""
MAX_TERMS = 3000
"""Pieces named in all the conditions of a puzzle; a group stands for each of its members."""

MAX_LOADS = 70_000
"""Ways to fill the boat, before its rules are applied."""
MAX_MOVES = 20_000
"""Loads that the boat's rules allow, times the routes from one place."""
MAX_MOVE_BYTES = 800_000
"""Those moves written out: a position's legal moves must fit in one message."""
