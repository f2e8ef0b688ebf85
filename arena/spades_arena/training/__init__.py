"""How the judge's weights are made: `python -m spades_arena.training --help`."""
