"""Fitting the network for five in a row to the engine's own games."""
