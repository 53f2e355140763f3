"""Any AI as a player: what PLAYER means on the command line, and the processes behind it."""
