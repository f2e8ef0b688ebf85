"""Tournaments: entering, the rounds, and their pages."""
