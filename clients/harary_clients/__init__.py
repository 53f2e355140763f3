"""Everything that talks to a harary server: people, bots and the command line."""
