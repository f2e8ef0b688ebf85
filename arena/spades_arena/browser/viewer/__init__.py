"""The replay viewer: its static files, and the pure functions that decide what they show."""

from pathlib import Path
from typing import Final

from .. import SHARED_STATIC

STATIC: Final = (SHARED_STATIC, Path(__file__).parent / "static")
