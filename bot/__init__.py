"""Discord, SQLite and the command line, around the game in `rules`."""
