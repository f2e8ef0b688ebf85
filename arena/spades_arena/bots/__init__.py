"""A bot's files and requirements, the starters and the house bots."""
