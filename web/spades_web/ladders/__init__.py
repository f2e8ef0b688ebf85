"""Ladders, their entries and their ratings."""
