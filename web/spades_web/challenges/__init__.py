"""Unrated matches that an author asks for."""
