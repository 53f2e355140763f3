"""Solving the Tower of Hanoi: by formula where there is one, and otherwise by search."""
