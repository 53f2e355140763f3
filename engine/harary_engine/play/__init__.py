"""The engine as a player: levels, time, books, perfect play and puzzles."""
