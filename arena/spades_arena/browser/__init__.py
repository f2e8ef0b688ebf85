"""Pages for a browser: the replay viewer, and the table at which a person plays."""

from pathlib import Path
from typing import Final

SHARED_STATIC: Final = Path(__file__).parent / "static"
"""The theme, and the drawing of cards, seats, tricks and scores. A page's own static files are
served as one folder with these, so `./cards.js` is found from either."""
