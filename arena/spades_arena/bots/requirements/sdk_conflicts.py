"""Carried packages come first on a bot's Python path, so some would hide what the SDK runs on.

The SDK needs only the standard library. So a bot may carry any grpcio, protobuf or numpy.
"""

from importlib import metadata
from pathlib import Path
from typing import Final

from spades_arena.errors import ArchiveError

_BACKPORTS: Final = frozenset(
    "argparse asyncio concurrent contextvars dataclasses enum importlib pathlib typing uuid".split()
)
"""Old copies of the standard library's modules, which an ordinary install puts behind it."""
_SDK: Final = frozenset(("spades_engine", "spades_protocol"))


def files_in_the_way(folder: Path) -> set[str]:
    """What must stay behind of the packages in a folder, so that the sandbox's own are used.

    Raises `ArchiveError` for a package that would take the place of the SDK itself.
    """
    files = {"google/__init__.py"}  # It would close the namespace that protobuf is in.
    for package in metadata.distributions(path=[str(folder)]):
        for file in package.files or ():
            module = file.parts[0].removesuffix(".py")
            if module in _SDK:
                raise ArchiveError(
                    f"The requirements conflict with the SDK: {package.name} {package.version} "
                    f"has a {module} of its own. Drop the requirement that brings it."
                )
            if module in _BACKPORTS:
                files.add(file.as_posix())
    return files
