"""Whole matches and tournaments on this machine: a referee on each core, and their results."""
