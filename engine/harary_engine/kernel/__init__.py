"""What compiled code shares: the jit decorators, their cache, and machine operations."""
