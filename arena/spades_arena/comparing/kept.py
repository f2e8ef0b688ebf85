"""Where a comparison's replay goes when its user names no file."""

import secrets
from contextlib import suppress
from pathlib import Path
from typing import Final

import platformdirs

_KEPT: Final = 5


def new_replay_path() -> Path:
    """In the cache, where it cannot be packed with a bot. Only the latest few are kept."""
    folder = platformdirs.user_cache_path("spades-arena") / "comparisons"
    folder.mkdir(parents=True, exist_ok=True)
    with suppress(FileNotFoundError):  # Another comparison is clearing up too.
        saved = sorted(folder.glob("[!.]*.json.gz"), key=lambda path: -path.stat().st_mtime)
        for old in saved[_KEPT - 1 :]:
            old.unlink()
    return folder / f"{secrets.token_hex(3)}.json.gz"
