"""What the engine can tell a learner about a game."""
