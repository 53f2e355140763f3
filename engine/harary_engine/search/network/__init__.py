"""The network that evaluates five in a row, and its training."""
