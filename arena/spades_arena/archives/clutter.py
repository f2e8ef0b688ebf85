"""Files that come along with a bot but are no part of it."""

from typing import Final

_NAMES: Final = frozenset(
    """
    .git .hg .svn .idea .vscode .venv venv .tox .nox .cache __pycache__ .mypy_cache .pytest_cache
    .ruff_cache .hypothesis .ipynb_checkpoints .gradle __MACOSX .DS_Store Thumbs.db desktop.ini
    """.split()
)
ENVIRONMENT_MARKS: Final = ("pyvenv.cfg", "conda-meta/history")
"""A folder that holds one of these is a virtual environment, whatever its name."""
CACHE_MARK: Final = "CACHEDIR.TAG"


def is_clutter(name: str) -> bool:
    """For one file's or folder's name. `._` files are macOS's attributes, stored apart."""
    return name in _NAMES or name.startswith("._")


def holds_secrets(name: str) -> bool:
    return name == ".envrc" or name.startswith(".env.") or name.endswith(".env")
