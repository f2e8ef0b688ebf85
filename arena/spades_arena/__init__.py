"""Everything between a bot's files and the result of a match, and the `arena` command."""
