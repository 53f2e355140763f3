"""One game record, and the files that hold games and openings."""
