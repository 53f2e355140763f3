"""Choosing a move on a board: evaluation, alpha-beta, threat-space search, levels and time."""
