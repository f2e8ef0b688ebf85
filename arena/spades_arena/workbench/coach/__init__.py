"""Finds the five common mistakes in played games, and keeps each team's figures."""

from .figures import Figures
from .findings import Finding, Mistake
from .review import Coach

__all__ = ["Coach", "Figures", "Finding", "Mistake"]
