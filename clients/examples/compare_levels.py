"""A tournament from Python: how the engine's weak levels fare against the greedy player."""

from harary_clients.tournament import Settings, run_tournament

settings = Settings(
    game="gomoku:board=9x9",
    players=["greedy", "engine:level=1", "engine:level=3"],
    format="gauntlet",
    games=4,
)
results = run_tournament(settings)
for line in results.standings:
    print(f"{line.name}: {line.points:g} of {line.games}, Elo {line.elo:+.0f}")
