"""The server's own wheel, made from its installed files: always the code that runs here."""

import hashlib
import io
import zipfile
from base64 import urlsafe_b64encode
from collections.abc import Iterator
from functools import cache
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path
from typing import Final

from django.conf import settings

from .documents import FOLDER

_PACKAGES: Final = ("engine", "protocol", "arena", "web", "workers")
_INSTALLED: Final = distribution("spades-arena")
_STEM: Final = f"spades_arena-{_INSTALLED.version}"
WHEEL_NAME: Final = f"{_STEM}-py3-none-any.whl"
_TAGS: Final = "Wheel-Version: 1.0\nGenerator: arena\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def _files_in(folder: Path, under: str) -> Iterator[tuple[str, bytes]]:
    for path in sorted(folder.rglob("*")):
        is_data = path.is_relative_to(settings.ARENA_DATA) and settings.ARENA_DATA.is_relative_to(
            folder
        )
        if path.is_file() and "__pycache__" not in path.parts and not is_data:
            yield f"{under}/{path.relative_to(folder).as_posix()}", path.read_bytes()


@cache
def wheel() -> bytes:
    files = dict(_files_in(FOLDER, "spades_web/pages/manual/docs"))
    for package in (f"spades_{name}" for name in _PACKAGES):
        spec = find_spec(package)
        assert spec is not None
        files.update(_files_in(Path(str(spec.origin)).parent, package))
    about = f"{_STEM}.dist-info"
    for name in ("METADATA", "entry_points.txt", "licenses/LICENSE"):
        files[f"{about}/{name}"] = (_INSTALLED.read_text(name) or "").encode()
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
