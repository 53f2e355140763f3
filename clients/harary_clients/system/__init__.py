"""What every client needs of the machine: a user's files, its own process, and a cluster."""
