"""Playing games: the referee, its streams to the bots, whole matches, and validation."""
