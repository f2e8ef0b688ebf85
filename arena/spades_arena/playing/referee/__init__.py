"""Refereeing games between running bots, and keeping them fair."""
