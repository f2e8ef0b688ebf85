"""Elo ratings and their uncertainty. docs/ratings.md explains the method."""
