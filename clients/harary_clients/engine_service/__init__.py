"""The engine as a client of the server: it plays many matches and answers requests for analysis."""
