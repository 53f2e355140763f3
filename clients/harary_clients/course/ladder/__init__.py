"""A ladder through the term: students hand in bots, which are checked, paired and rated."""
