"""Installing wheels for a platform that need not be this one.

pip knows the author's index and certificate, and chooses wheels for any platform. But it judges
the markers of a package's dependencies by the machine that it runs on. So it is asked about one
package at a time, and resolvelib, which pip itself uses, follows the dependencies.
"""

import json
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from resolvelib import AbstractProvider, BaseReporter, ResolutionError, Resolver

from spades_arena.errors import ArchiveError
from spades_arena.sandbox.platforms import Platform

_Key = tuple[str, frozenset[str]]
"""A package's name, and the extras that are asked of it."""


class _Release(NamedTuple):
    name: str
    version: str
    needs: tuple[str, ...]
    extras: frozenset[str] = frozenset()


def install(
    wanted: Sequence[str], platform: Platform, markers: dict[str, str], target: Path
) -> None:
    pip = _Pip(platform, target)
    if not pip.install("--", *_pins(wanted, pip, markers)):
        raise pip.failure(wanted, pip.complaint)


def unfit_among(
    wanted: Sequence[str], platform: Platform, markers: dict[str, str], scratch: Path
) -> dict[str, str]:
    """Those that cannot be had beside the ones before them, each with the cause."""
    pip = _Pip(platform, scratch / "packages")
    fit: list[str] = []
    unfit: dict[str, str] = {}
    for at, requirement in enumerate(wanted):
        pip.complaint = ""
        try:
            _pins([requirement], pip, markers)  # Alone first, so that only it is blamed.
            _pins([*fit, requirement], pip, markers)
            fit.append(requirement)
        except ArchiveError as error:
            if "Retrying (" in pip.complaint:  # With no network, each would wait as long.
                return unfit | dict.fromkeys(wanted[at:], str(error))
            unfit[requirement] = str(error)
    return unfit


def _pins(wanted: Sequence[str], pip: "_Pip", markers: dict[str, str]) -> set[str]:
    try:
        resolver = Resolver(_Provider(pip, markers), BaseReporter())
        chosen = resolver.resolve(map(Requirement, wanted), max_rounds=1000).mapping.values()
    except ResolutionError:
        raise pip.failure(wanted, pip.complaint or "No choice of versions fits.") from None
    except ValueError as error:
        raise pip.failure(wanted, f"A dependency cannot be used: {error}") from None
    return {f"{each.name}=={each.version}" for each in chosen}


class _Pip:
    def __init__(self, platform: Platform, target: Path) -> None:
        self.complaint = ""
        self._platform = platform
        self._report = target.with_name("report.json")
        self._answers: list[tuple[str, set[str], _Release | None]] = []
        command = [sys.executable, "-P", "-m", "pip", "install", "--quiet", "--no-deps"]
        # Wheels only: building a source distribution would run a stranger's code here.
        command += ["--only-binary=:all:", "--no-compile", "--no-user", f"--target={target}"]
        command += ["--disable-pip-version-check", f"--python-version={platform.python}"]
        system, _, processor = platform.name.partition("-")
        if system == "linux" and platform.libc:
            newest = int(platform.libc.split(".")[1])
            tags = [*(f"manylinux_2_{minor}" for minor in range(newest, 4, -1)), "manylinux2014"]
            command += [f"--platform={tag}_{processor}" for tag in tags]
        elif system == "linux":
            command += [f"--platform=musllinux_1_{minor}_{processor}" for minor in (2, 1)]
        self._command = command

    def failure(self, wanted: Sequence[str], cause: str) -> ArchiveError:
        return ArchiveError(
            f"Could not fetch {', '.join(wanted)} as wheels for {self._platform.name} and Python "
            f"{self._platform.python}. Check the bot's requirements. {cause.rstrip()}"
        )

    def install(self, *words: str) -> bool:
        command = [*self._command, *words]
        done = subprocess.run(command, capture_output=True, text=True, errors="replace")
        if done.returncode:
            # Later ones come from looking for a way around the first.
            self.complaint = self.complaint or f"pip said:\n{done.stderr[-2000:]}"
        return not done.returncode

    def best(self, name: str, clauses: set[str]) -> _Release | None:
        """The release that pip would choose. A run takes a second, so answers are used again."""
        asked, release = Requirement(name + ",".join(sorted(clauses))), None
        for other, looser, answer in self._answers:
            if other == name and looser <= clauses and (not answer or _fits(answer, asked)):
                return answer
        if self.install("--dry-run", f"--report={self._report}", "--", str(asked)):
            about = json.loads(self._report.read_bytes())["install"][0]["metadata"]
            release = _Release(name, about["version"], tuple(about.get("requires_dist", ())))
        self._answers.append((name, clauses, release))
        return release


def _fits(release: _Release, requirement: Requirement) -> bool:
    return requirement.specifier.contains(release.version, prereleases=True)


class _Provider(AbstractProvider[Requirement, _Release, _Key]):
    def __init__(self, pip: _Pip, markers: dict[str, str]) -> None:
        self._pip, self._markers = pip, markers

    def identify(self, requirement_or_candidate: Requirement | _Release) -> _Key:
        each = requirement_or_candidate
        return canonicalize_name(each.name), frozenset(each.extras)

    def get_preference(self, identifier: _Key, *_: object, **__: object) -> str:
        return identifier[0]

    def find_matches(
        self,
        identifier: _Key,
        requirements: Mapping[_Key, Iterator[Requirement]],
        incompatibilities: Mapping[_Key, Iterator[_Release]],
    ) -> Callable[[], Iterator[_Release]]:
        name, extras = identifier
        asked = [each for key in requirements if key[0] == name for each in requirements[key]]
        clauses = {str(clause) for each in asked for clause in each.specifier}
        clauses |= {f"!={each.version}" for each in incompatibilities[identifier]}

        def best_first() -> Iterator[_Release]:
            narrowed = clauses
            while release := self._pip.best(name, narrowed):
                yield release._replace(extras=extras)
                narrowed = narrowed | {f"!={release.version}"}

        return best_first

    def is_satisfied_by(self, requirement: Requirement, candidate: _Release) -> bool:
        return _fits(candidate, requirement)

    def get_dependencies(self, candidate: _Release) -> Iterable[Requirement]:
        if candidate.extras:
            yield Requirement(f"{candidate.name}=={candidate.version}")
        environments = [self._markers | {"extra": extra} for extra in candidate.extras or [""]]
        for need in map(Requirement, candidate.needs):
            if not need.marker or any(map(need.marker.evaluate, environments)):
                if need.url:
                    raise ValueError(f"{candidate.name} asks for {need.name} by a URL.")
                yield need
