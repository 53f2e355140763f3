"""Bots written in Python: finding one in a file, loading it and calling it."""
