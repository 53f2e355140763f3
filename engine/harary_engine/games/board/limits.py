"""The largest board game that loads. The kernels size their arrays by these."""

MAX_SIDE = 26
MAX_CELLS = MAX_SIDE * MAX_SIDE
MAX_SHAPES = 40
MAX_SET_SIZE = 16
MAX_SETS = 12_000
# All the sets' cells together; it keeps a list of the sets below a 1 MiB message.
MAX_SET_CELLS = 100_000
MAX_STONES_A_TURN = 16
MAX_HANDICAP = 16
