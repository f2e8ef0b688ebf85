"""Who plays whom. Pure functions of what is known so far."""
