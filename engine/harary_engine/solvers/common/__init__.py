"""What the solvers of all families share. Nothing here imports one of them."""
