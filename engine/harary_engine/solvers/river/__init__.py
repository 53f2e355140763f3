"""Optimal river crossings, and what can be proved about a puzzle, by a compiled search."""
