"""Which bots import the judge, and which judge that is here. Their play depends on both."""

import hashlib
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Final

from .formats import reading_archive
from .members import MEGABYTE, File

JUDGE_FOLDER: Final = Path(__file__).parents[2] / "judge"
_NAMED: Final = re.compile(
    rb"spades_arena\.judge|from spades_arena import (\([^)]{0,999}|.{0,999})\bjudge\b"
)


@cache
def judge_hash() -> str:
    """Of its code and its weights."""
    digest = hashlib.sha256()
    for path in sorted([*JUDGE_FOLDER.glob("*.py"), JUDGE_FOLDER / "weights.npz"]):
        digest.update(hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()


def judge_importer(files: Mapping[str, File]) -> str:
    """The first Python file that names the judge outside a comment, or "" if none does."""
    with reading_archive():
        for path, file in sorted(files.items(), key=lambda item: item[1].order):
            if not path.lower().endswith(".py"):
                continue
            code = file.read(MEGABYTE)
            if b"spades_arena" in code and _NAMED.search(re.sub(rb"#.*", b"", code)):
                return path
    return ""
