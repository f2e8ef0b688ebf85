"""The Python libraries that a host offers to every bot."""

import json
import subprocess
import sys
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path
from typing import Final

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from spades_arena.bots.requirements.declared import problem_with_requirement
from spades_arena.errors import HostError, UsageError
from spades_arena.sandbox.platforms import BUILT_IN_PACKAGES, OFFERED_FOLDER

from .store import remove, replacing

_CHOSEN: Final = "python/chosen.json"


def chosen_libraries(home: Path) -> dict[str, str]:
    """The version of each that the host asked for, without those that it merely needs."""
    file = home / _CHOSEN
    return dict(json.loads(file.read_text())) if file.exists() else {}


def offer(home: Path, requirements: Sequence[str]) -> None:
    """Those offered already keep their versions, since a saved model may load on no other."""
    for requirement in requirements:
        if problem := problem_with_requirement(requirement):
            raise UsageError(f"--with {problem}")
    named: dict[str, str] = {canonicalize_name(Requirement(e).name): e for e in requirements}
    _install(home, _pins(chosen_libraries(home)) | named)


def withdraw(home: Path, names: Sequence[str]) -> None:
    chosen = chosen_libraries(home)
    for name in names:
        if chosen.pop(canonicalize_name(name), None) is None:
            raise UsageError(f"{name} was never added. See: arena admin toolchain list")
    if chosen:
        _install(home, _pins(chosen))
    else:
        remove(home, "python")


def _pins(versions: dict[str, str]) -> dict[str, str]:
    return {name: f"{name}=={version}" for name, version in versions.items()}


def _install(home: Path, wanted: dict[str, str]) -> None:
    with replacing(home, "python") as folder:
        target, constraints = folder / Path(OFFERED_FOLDER).name, folder / "constraints.txt"
        built_in = {name: metadata.version(name) for name in BUILT_IN_PACKAGES}
        constraints.write_text("\n".join(_pins(built_in).values()))
        command = [sys.executable, "-P", "-m", "pip", "install", "--quiet", "--no-user"]
        command += ["--disable-pip-version-check", "--no-warn-conflicts", "--only-binary=:all:"]
        command += [f"--target={target}", f"--constraint={constraints}", "--", *wanted.values()]
        done = subprocess.run(command, capture_output=True, text=True, errors="replace")
        if done.returncode:
            raise HostError(
                f"Could not install {', '.join(wanted.values())} as wheels that fit the sandbox's "
                f"{', '.join(_pins(built_in).values())}. pip said:\n{done.stderr[-2000:].rstrip()}"
            )
        found = metadata.distributions(path=[str(target)])
        versions: dict[str, str] = {canonicalize_name(each.name): each.version for each in found}
        chosen = {name: versions[name] for name in wanted if name in versions}
        (folder / Path(_CHOSEN).name).write_text(json.dumps(chosen))
