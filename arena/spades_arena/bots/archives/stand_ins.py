"""Files that git, Finder, Explorer or a cloud drive leave in the place of the real one."""

import posixpath
import re
from collections.abc import Collection
from typing import Final

START_BYTES: Final = 512
"""As much of a file as it takes to tell."""

_REAL_FILE: Final = "Put the file itself in its place."
_BY_START: Final = {
    b"version https://git-lfs.": (
        "a Git LFS pointer, not the file that it stands for. Run `git lfs pull` in a clone."
    ),
    b"book\0\0\0\0mark": f"a macOS alias, which only Finder can follow. {_REAL_FILE}",
    b"L\0\0\0\x01\x14\x02\0": f"a Windows shortcut, which only Explorer can follow. {_REAL_FILE}",
    b"XSym\n": f"a link that a network drive stored as text. {_REAL_FILE}",
    b"!<symlink>": f"a link that Cygwin stored as text. {_REAL_FILE}",
}
_DOWNLOAD: Final = "Download it to this machine, and pack the bot again."
_NEVER_EMPTY: Final = frozenset(
    ".json .npy .npz .pkl .pickle .joblib .pt .pth .onnx .safetensors .h5 .bin .jar".split()
)


def stand_in(path: str, start: bytes, paths: Collection[str] = ()) -> str | None:
    """What the file really is, if it is a stand-in. `paths` are the bot's files and folders."""
    name = posixpath.basename(path)
    for magic, kind in _BY_START.items():
        if start.startswith(magic):
            return f"{path} is {kind}"
    if found := re.fullmatch(r"\.(.+)\.icloud", name):
        return f"{path} is iCloud's placeholder for {found[1]}. {_DOWNLOAD}"
    if name.endswith("_Error.txt") and b"cannot be downloaded" in start:
        return f"{path} is OneDrive's note that it left a file out of its zip. {_DOWNLOAD}"
    if not start and (name.lower() == "bot.py" or _suffix(name) in _NEVER_EMPTY):
        return (
            f"{path} is empty. If it is a placeholder of OneDrive or Dropbox, download it to this "
            "machine, and pack the bot again."
        )
    if _is_link_as_text(path, target := start.decode(errors="replace"), paths):
        return (
            f"{path} holds only the path {target!r}, as a link does that git checked out as a text "
            f"file. {_REAL_FILE}"
        )
    return None


def _suffix(path: str) -> str:
    return posixpath.splitext(path)[1].lower()


def _is_link_as_text(path: str, text: str, paths: Collection[str]) -> bool:
    if not re.fullmatch(r"[^\0\r\n]+", text) or _suffix(text) != _suffix(path):
        return False
    target = posixpath.normpath(posixpath.join(posixpath.dirname(path), text))
    return target.startswith("../") or (target != path and target in paths)
