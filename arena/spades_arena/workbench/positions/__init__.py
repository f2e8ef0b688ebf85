"""Positions as questions and as tests. docs/positions.md describes them."""
