"""The authors' kit: a wheel made from the installed files, so always the code that runs here.

It has the server's name, so that installing either removes the other's files. Its version differs,
or pip would take the one that is installed for the one that is asked for.
"""

import hashlib
import io
import re
import zipfile
from base64 import urlsafe_b64encode
from collections.abc import Iterator
from functools import cache
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path
from typing import Final

from django.conf import settings

_PACKAGES: Final = ("spades_engine", "spades_protocol", "spades_arena")
_INSTALLED: Final = distribution("spades-arena")
_VERSION: Final = f"{_INSTALLED.version}+kit"
_STEM: Final = f"spades_arena-{_VERSION}"
WHEEL_NAME: Final = f"{_STEM}-py3-none-any.whl"
_TAGS: Final = "Wheel-Version: 1.0\nGenerator: arena\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def _files_in(folder: Path, under: str) -> Iterator[tuple[str, bytes]]:
    for path in sorted(folder.rglob("*")):
        is_data = path.is_relative_to(settings.ARENA_DATA) and settings.ARENA_DATA.is_relative_to(
            folder
        )
        if path.is_file() and "__pycache__" not in path.parts and not is_data:
            yield f"{under}/{path.relative_to(folder).as_posix()}", path.read_bytes()


def _metadata() -> str:
    """The server's extra `kit` is all that the kit requires, and `rl` stays an extra."""
    lines = ["Metadata-Version: 2.4", f"Version: {_VERSION}", "Provides-Extra: rl"]
    for field in ("Name", "Summary", "Requires-Python", "License-Expression", "License-File"):
        lines.append(f"{field}: {_INSTALLED.metadata[field]}")
    for need in _INSTALLED.requires or ():
        if need.endswith(("extra == 'kit'", "extra == 'rl'")):
            lines.append("Requires-Dist: " + re.sub("(;| and) extra == 'kit'", "", need))
    return "\n".join([*lines, ""])


@cache
def wheel() -> bytes:
    files: dict[str, bytes] = {}
    for package in _PACKAGES:
        spec = find_spec(package)
        assert spec is not None
        files.update(_files_in(Path(str(spec.origin)).parent, package))
    about = f"{_STEM}.dist-info"
    for name in ("entry_points.txt", "licenses/LICENSE"):
        files[f"{about}/{name}"] = (_INSTALLED.read_text(name) or "").encode()
    files[f"{about}/METADATA"] = _metadata().encode()
    files[f"{about}/WHEEL"] = _TAGS.encode()
    record = [
        f"{name},sha256={_digest(content)},{len(content)}\n" for name, content in files.items()
    ]
    files[f"{about}/RECORD"] = "".join([*record, f"{about}/RECORD,,\n"]).encode()
    return zipped(files)


def _digest(content: bytes) -> str:
    return urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")


def zipped(files: dict[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()
