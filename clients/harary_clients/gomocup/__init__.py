"""The engine as a Gomocup engine."""
