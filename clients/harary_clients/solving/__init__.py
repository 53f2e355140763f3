"""What `harary solve` does around the solvers: reading positions, and reporting answers."""
