"""Reading a folder's requirements from where Python's own tools keep them."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Final

from spades_arena.errors import ArchiveError
from spades_arena.text.decoding import decoded

_OVERRIDE: Final = "`requirements` in bot.toml, even an empty list, is used in place of this file."
_MAY_RUN_PYTHON: Final = re.compile(
    r"(.*[/\\])?(py|python[\d.]*|sh|bash)(\.exe)?|.*\.(py|sh)", re.I
)
_THE_ARENA: Final = re.compile(r"(-e .*egg=)?spades[-_.]arena([-_.]kit)?(?![\w.-])", re.I)


def is_the_arena(requirement: str) -> bool:
    """`pip freeze` lists it, however it was installed. An index could only have a stranger's."""
    return bool(_THE_ARENA.match(requirement))


def problem_with_requirement(word: str) -> str | None:
    from packaging.requirements import InvalidRequirement, Requirement

    try:
        if Requirement(word).url is None and not word.endswith((".whl", ".zip", ".gz")):
            return None
    except (InvalidRequirement, RecursionError):
        pass
    return f'{word!r} must be the name of a package, with a version if you like: "scipy>=1.14"'


def requirements_in(folder: Path, run: Sequence[str]) -> tuple[str, ...]:
    """From requirements.txt, or else from pyproject.toml."""
    if run and not _MAY_RUN_PYTHON.fullmatch(run[0]):
        return ()  # They are for the scripts that train a bot in another language.
    files = {path.name.lower(): path for path in sorted(folder.iterdir()) if path.is_file()}
    for name, read in (("requirements.txt", _listed), ("pyproject.toml", _dependencies)):
        if name in files:
            return tuple(
                _checked(place, requirement)
                for place, requirement in read(files[name])
                if not is_the_arena(requirement) and requirement.split() not in (["."], ["-e", "."])
            )
    return ()


def _checked(place: str, requirement: str) -> str:
    if problem := problem_with_requirement(requirement):
        raise ArchiveError(f"{place}: {problem}. {_OVERRIDE}")
    return requirement


def _listed(file: Path, within: tuple[Path, ...] = ()) -> Iterator[tuple[str, str]]:
    if file.resolve() in within:
        return
    pending = ""
    lines = decoded(file.name, file.read_bytes(), ArchiveError).split("\n")
    for number, line in enumerate([*lines, ""], 1):
        pending += re.sub(r"(^|\s)#.*|--hash[= ]\S+", "", line).rstrip()
        if pending.endswith("\\"):
            pending = pending[:-1]
            continue
        whole, pending = pending.strip(), ""
        if other := re.fullmatch(r"(?:--requirement[= ]|-r)\s*(.+)", whole):
            yield from _listed(file.parent / other[1], (*within, file.resolve()))
        elif whole:
            yield f"{file.name}, line {number}", whole


def _dependencies(file: Path) -> Iterator[tuple[str, str]]:
    try:
        table = tomllib.loads(decoded(file.name, file.read_bytes(), ArchiveError))
    except tomllib.TOMLDecodeError as error:
        raise ArchiveError(f"{file.name}: {error}. {_OVERRIDE}") from None
    project = table.get("project", {})
    listed = project.get("dependencies", []) if isinstance(project, dict) else None
    if not isinstance(listed, list):
        raise ArchiveError(f'{file.name}: under [project], write dependencies = ["scipy"]')
    with suppress(KeyError, TypeError):
        if not listed and set(table["tool"]["poetry"]["dependencies"]) - {"python"}:
            raise ArchiveError(
                f"{file.name}: Poetry's own table is not read. Under [project], write "
                'dependencies = ["scipy"], which Poetry 2 reads too.'
            )
    return ((file.name, str(each)) for each in listed)
