"""The arguments and options that unrelated commands have in common."""

import os

from harary_engine.solvers.dispatch import MAX_THREADS

ALL_CORES = min(os.cpu_count() or 1, MAX_THREADS)
