"""The page on which a person plays one game: under `arena table`, or at a server's live table."""

from pathlib import Path
from typing import Final

from .. import SHARED_STATIC

STATIC: Final = (SHARED_STATIC, Path(__file__).parent / "static")
PAGE: Final = STATIC[1] / "page.html"
