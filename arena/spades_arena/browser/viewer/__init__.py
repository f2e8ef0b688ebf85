"""The replay viewer: its static files, and the pure functions that decide what they show."""

from pathlib import Path
from typing import Final

__all__ = ["STATIC"]

STATIC: Final = Path(__file__).parent / "static"
