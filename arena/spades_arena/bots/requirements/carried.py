"""Which packages must travel with a bot, and their files."""

import hashlib
import json
import re
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import platformdirs

from spades_arena.errors import ArchiveError
from spades_arena.sandbox.platforms import BUILT_IN_PACKAGES, Platform
from spades_arena.sandbox.program import PACKAGES_FOLDER

from .declared import Line, is_the_arena


def _key(name: str) -> str:
    return re.sub(r"[-_.]+", "_", name).lower()


def _environment(platform: Platform, patch: int = 0) -> dict[str, str]:
    """For markers. A platform does not state the last number of its Python's version."""
    system, _, processor = platform.name.partition("-")
    machines = {"macos-aarch64": "arm64", "windows-aarch64": "ARM64", "windows-x86_64": "AMD64"}
    return {
        "implementation_name": "cpython",
        "implementation_version": f"{platform.python}.{patch}",
        "os_name": "nt" if system == "windows" else "posix",
        "platform_machine": machines.get(platform.name, processor),
        "platform_python_implementation": "CPython",
        "platform_system": {"macos": "Darwin"}.get(system, system.title()),
        "python_full_version": f"{platform.python}.{patch}",
        "python_version": platform.python,
        "sys_platform": {"macos": "darwin", "windows": "win32"}.get(system, system),
    }


def _to_carry(
    requirements: Sequence[str], platform: Platform, of_patches: Callable[[Iterable[bool]], bool]
) -> list[tuple[str, str]]:
    """Each with its name. What the platform offers anyway need not travel.

    `of_patches` says whether a marker must hold for `any` or for `all` of that Python's patches.
    """
    if not requirements:
        return []
    from packaging.requirements import Requirement

    offered = set(map(_key, platform.packages))
    # A bot may ask for an exact numpy so as to keep it when the arena is upgraded.
    hosts = {_key(n): v for n, v in platform.versions.items() if n not in BUILT_IN_PACKAGES}
    environments = [_environment(platform, patch) for patch in (0, 99)]
    carried = []
    for requirement in map(Requirement, requirements):
        name, marker = _key(requirement.name), requirement.marker
        with suppress(ValueError, KeyError, RecursionError):  # An unclear marker leaves it in.
            if marker and not of_patches(map(marker.evaluate, environments)):
                continue
        fits = not requirement.specifier or (name in hosts and hosts[name] in requirement.specifier)
        if not is_the_arena(name) and not (name in offered and fits):
            requirement.marker = None
            carried.append((name, str(requirement)))
    return carried


def _present(paths: Iterable[str], platform: Platform) -> set[str]:
    carried = {
        _key(found[1])
        for path in paths
        if (found := re.match(rf"{PACKAGES_FOLDER}/([^/-]+)-[^/]+\.dist-info/", path))
    }
    return carried | {"typing_extensions", *map(_key, platform.packages)}


def absent(lines: Iterable[Line], paths: Iterable[str], platform: Platform) -> list[Line]:
    """The lines whose packages a bot with those files will not find."""
    present = _present(paths, platform)
    return [
        line
        for line in lines
        if _key(line.name) not in present
        and (line.problem or _to_carry([line.text], platform, all))
    ]


def check_vendored(requirements: Sequence[str], paths: Iterable[str], platform: Platform) -> None:
    present = _present(paths, platform)
    needed = dict(_to_carry(requirements, platform, all))
    if missing := [name for name in needed if name not in present]:
        raise ArchiveError(
            f"The bot requires {', '.join(missing)}, which the archive does not hold. "
            "Run `arena submit` or `arena pack` on the bot's folder; they fetch requirements."
        )


def _wanted(requirements: Sequence[str], platform: Platform) -> list[str]:
    return sorted({requirement for _, requirement in _to_carry(requirements, platform, any)})


def _place(wanted: Sequence[str], platform: Platform) -> Path:
    identity = json.dumps([_environment(platform), platform.libc, wanted])
    cache = platformdirs.user_cache_path("spades-arena") / "packages"
    return cache / hashlib.sha256(identity.encode()).hexdigest()[:24]


def _installed(wanted: Sequence[str], platform: Platform) -> Path:
    folder = _place(wanted, platform)
    if not folder.is_dir():
        from .wheels import install

        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            install(wanted, platform, _environment(platform), Path(scratch, "packages"))
            with suppress(OSError):  # Another command got there first.
                Path(scratch, "packages").rename(folder)
    return folder


def _unfit(wanted: Sequence[str], platform: Platform) -> dict[str, str]:
    if not wanted:
        return {}
    from .wheels import unfit_among

    with tempfile.TemporaryDirectory() as scratch:
        return unfit_among(wanted, platform, _environment(platform), Path(scratch))


def sift(lines: Sequence[Line], platform: Platform) -> tuple[tuple[str, ...], list[str]]:
    """The requirements that can be carried, and why each of the other lines cannot."""
    problems = [problem for line in absent(lines, (), platform) if (problem := line.problem)]
    wanted = _wanted([line.text for line in lines if not line.problem], platform)
    # Those that failed last time are asked for first, or every command would ask for them all.
    note, suspects = _place(wanted, platform).with_suffix(".unfit"), []
    with suppress(OSError, ValueError):
        suspects = json.loads(note.read_bytes())
    unfit = _unfit(suspects, platform)
    try:
        if rest := [each for each in wanted if each not in unfit]:
            _installed(rest, platform)
    except ArchiveError:
        unfit = _unfit(wanted, platform)
        note.write_text(json.dumps(list(unfit)))
    fit = tuple(each for each in wanted if each not in unfit)
    return fit, [*dict.fromkeys(unfit.values()), *problems]


def fetch(requirements: Sequence[str], platform: Platform) -> Iterator[tuple[str, Path]]:
    """The unpacked wheels for that platform. They are fetched once and kept in the user's cache."""
    wanted = _wanted(requirements, platform)
    if not wanted:
        return
    from .sdk_conflicts import files_in_the_way

    folder = _installed(wanted, platform)
    left_behind = files_in_the_way(folder)
    for path in sorted(folder.rglob("*")):
        if path.is_file() and (name := path.relative_to(folder).as_posix()) not in left_behind:
            yield f"{PACKAGES_FOLDER}/{name}", path
