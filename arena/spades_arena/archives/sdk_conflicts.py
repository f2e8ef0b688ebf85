"""Carried packages come first on a bot's Python path, so some would hide what the SDK runs on."""

from collections.abc import Mapping, Sequence
from importlib import metadata
from pathlib import Path
from typing import Final

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name
from packaging.version import Version

from ..errors import ArchiveError

_NEEDED_BY: Final = {
    "grpcio": "spades-arena",
    "protobuf": "spades-arena",
    "typing-extensions": "grpcio",
}
_BACKPORTS: Final = frozenset(
    "argparse asyncio concurrent contextvars dataclasses enum importlib pathlib typing uuid".split()
)
"""Old copies of the standard library's modules, which an ordinary install puts behind it."""


def files_in_the_way(
    folder: Path, wanted: Sequence[str], environment: Mapping[str, str]
) -> set[str]:
    """What must stay behind of the packages in a folder, so that the sandbox's own are used.

    Raises `ArchiveError` if the requirements cannot do with those.
    """
    carried = list(metadata.distributions(path=[str(folder)]))
    needs = [("the bot", Requirement(each)) for each in wanted]
    needs += [
        (f"{package.name} {package.version}", need)
        for package in carried
        for need in map(Requirement, package.requires or ())
        if not need.marker or need.marker.evaluate({**environment, "extra": ""})
    ]
    files = {"google/__init__.py"}  # It would close the namespace that protobuf is in.
    for package in carried:
        name = canonicalize_name(package.name)
        own = [file.as_posix() for file in package.files or ()]
        files.update(f for f in own if f.partition("/")[0].removesuffix(".py") in _BACKPORTS)
        if name in _NEEDED_BY and not _allowed(name).contains(package.version, prereleases=True):
            _check_ours_will_do(name, Version(package.version), needs)
            files.update(own)
    return files


def _allowed(name: str) -> SpecifierSet:
    needs = map(Requirement, metadata.requires(_NEEDED_BY[name]) or ())
    return next((n.specifier for n in needs if canonicalize_name(n.name) == name), SpecifierSet())


def _check_ours_will_do(name: str, chosen: Version, needs: list[tuple[str, Requirement]]) -> None:
    ours = Version(metadata.version(name))
    # protobuf promises that code generated for one major version runs on the next.
    if name == "protobuf" and chosen < ours and ours.major - chosen.major <= 1:
        return
    for who, need in needs:
        if canonicalize_name(need.name) == name and ours not in need.specifier:
            raise ArchiveError(
                f"The requirements conflict with the SDK: {who} needs {name}{need.specifier}, but "
                f"the SDK needs {name}{_allowed(name)}. Drop that requirement, or choose a version "
                f"of it that accepts {name} {ours}."
            )
