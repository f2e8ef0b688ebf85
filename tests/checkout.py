"""The repository's own files, for tests that hold the docs and the packaging to the code."""

from pathlib import Path

ROOT = Path(__file__).parents[1]
