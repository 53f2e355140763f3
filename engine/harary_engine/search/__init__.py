"""Searching a board for a move: alpha-beta, threat-space search and evaluation."""
