"""`arena admin`. Django finds each command by its file's name."""
