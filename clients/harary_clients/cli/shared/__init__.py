"""The options and the printing that several commands have in common."""
