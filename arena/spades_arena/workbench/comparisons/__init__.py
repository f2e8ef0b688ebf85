"""Finding out whether one bot is stronger than another, in as few games as will tell."""
