"""Reading a folder's requirements from where Python's own tools keep them."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Final

from spades_arena.errors import ArchiveError
from spades_arena.text.decoding import decoded

_OVERRIDE: Final = "`requirements` in bot.toml, even an empty list, is used in place of this file."
_MOST_FILES: Final = 20
_MOST_BYTES: Final = 1024 * 1024
_MAY_RUN_PYTHON: Final = re.compile(
    r"(.*[/\\])?(py|python[\d.]*|sh|bash)(\.exe)?|.*\.(py|sh)", re.I
)
_THE_ARENA: Final = re.compile(r"(-e .*egg=)?spades[-_.]arena([-_.]kit)?(?![\w.-])", re.I)
_ARENA_IS_NEXT: Final = re.compile(r"#.*editable.*\(spades[-_.]arena([-_.]kit)?==", re.I)
"""`pip freeze` names an editable install only in a comment above its path."""


@dataclass(frozen=True)
class Line:
    place: str
    text: str

    @property
    def name(self) -> str:
        """Of its package, even if that is given by a URL. Empty if it names none."""
        found = re.search(r"^\w[\w.-]*(?=$|[\s\[(<>=!~;@])|(?<=egg=)[\w.-]+", self.text)
        return found[0] if found else ""

    @property
    def problem(self) -> str | None:
        if self.text.startswith(("-r", "--requirement")):
            return f"{self.place}: the file of {self.text[:200]!r} cannot be read."
        problem = problem_with_requirement(self.text)
        return problem and f"{self.place}: {problem}."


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
    return (
        f'{word[:200]!r} must be the name of a package, with a version if you like: "scipy>=1.14"'
    )


def requirements_in(
    folder: Path, run: Sequence[str], *, is_upload: bool = False
) -> tuple[Line, ...]:
    """From requirements.txt, or else from pyproject.toml. An upload's `-r` stays in its folder."""
    if run and not _MAY_RUN_PYTHON.fullmatch(run[0]):
        return ()  # They are for the scripts that train a bot in another language.
    files = {path.name.lower(): path for path in sorted(folder.iterdir()) if path.is_file()}
    if file := files.get("requirements.txt"):
        lines = _listed(file, [file.resolve()], folder.resolve() if is_upload else None)
    elif file := files.get("pyproject.toml"):
        lines = _dependencies(file)
    else:
        return ()
    return tuple(
        line
        for line in lines
        if not is_the_arena(line.text) and line.text.split() not in (["."], ["-e", "."])
    )


def _text_of(file: Path) -> str:
    if file.stat().st_size > _MOST_BYTES:
        raise ArchiveError(f"{file.name} is over 1 MB, so it is not read.")
    return decoded(file.name, file.read_bytes(), ArchiveError)


def _listed(file: Path, read: list[Path], top: Path | None) -> Iterator[Line]:
    """An `-r` that cannot be followed is one more line that cannot be used."""
    pending = ""
    for number, (above, line) in enumerate(pairwise(["", *_text_of(file).split("\n"), ""]), 1):
        pending += re.sub(r"(^|\s)#.*|--hash[= ]\S+", "", line).rstrip()
        if pending.endswith("\\"):
            pending = pending[:-1]
            continue
        whole, pending = pending.strip(), ""
        if not whole or (whole.startswith("-e") and _ARENA_IS_NEXT.match(above[:200])):
            continue
        if found := re.fullmatch(r"(?:--requirement[= ]|-r)\s*(.+)", whole):
            with suppress(OSError, ArchiveError):
                if (other := (file.parent / found[1]).resolve()) in read:
                    continue
                if len(read) < _MOST_FILES and (not top or other.is_relative_to(top)):
                    read.append(other)
                    yield from _listed(other, read, top)
                    continue
        yield Line(f"{file.name}, line {number}", whole)


def _dependencies(file: Path) -> Iterator[Line]:
    try:
        table = tomllib.loads(_text_of(file))
    except (ValueError, RecursionError) as error:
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
    return (Line(file.name, str(each)) for each in listed)
