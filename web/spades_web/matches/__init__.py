"""Matches: choosing them, recording their results, and their replays."""
