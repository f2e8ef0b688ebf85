"""Uploads on their way to a ladder."""
