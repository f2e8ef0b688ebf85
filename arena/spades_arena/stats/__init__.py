"""Ratings, pairings, the sequential test and intervals. Nothing here plays a game."""
