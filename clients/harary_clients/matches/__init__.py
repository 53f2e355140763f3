"""Getting one person or bot into a match: the server, the opponent and the terms."""
