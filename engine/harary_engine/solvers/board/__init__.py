"""The exact solver for finite boards. docs/solving.md explains the search."""
