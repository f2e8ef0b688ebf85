"""A bot's Python requirements, which travel inside its archive. A server never fetches any."""

import hashlib
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

import platformdirs

from ..errors import ArchiveError
from ..sandbox.platforms import Platform
from ..sandbox.program import PACKAGES_FOLDER
from .formats import Entries
from .members import File


def _key(name: str) -> str:
    return re.sub(r"[-_.]+", "_", name).lower()


def _to_carry(requirements: Sequence[str], platform: Platform) -> dict[str, str]:
    """By name. A bare name that the platform offers anyway need not travel."""
    if not requirements:
        return {}
    from packaging.requirements import Requirement

    offered = set(map(_key, platform.packages))
    system, _, processor = platform.name.partition("-")
    environment = {
        "os_name": "nt" if system == "windows" else "posix",
        "platform_machine": processor,
        "python_version": platform.python,
        "sys_platform": {"macos": "darwin", "windows": "win32"}.get(system, system),
        "platform_system": {"macos": "Darwin"}.get(system, system.title()),
    }
    carried = {}
    for requirement in map(Requirement, requirements):
        name = _key(requirement.name)
        with suppress(ValueError, KeyError, RecursionError):  # An unclear marker leaves it in.
            if requirement.marker and not requirement.marker.evaluate(environment):
                continue
        if name != "spades_arena" and (name not in offered or requirement.specifier):
            requirement.marker = None
            carried[name] = str(requirement)
    return carried


def check_vendored(requirements: Sequence[str], paths: Iterable[str], platform: Platform) -> None:
    present = {
        _key(found[1])
        for path in paths
        if (found := re.match(rf"{PACKAGES_FOLDER}/([^/-]+)-[^/]+\.dist-info/", path))
    }
    present |= set(map(_key, platform.packages))
    if missing := [name for name in _to_carry(requirements, platform) if name not in present]:
        raise ArchiveError(
            f"The bot requires {', '.join(missing)}, which the archive does not hold. "
            "Run `arena submit` or `arena pack` on the bot's folder; they fetch requirements."
        )


def fetch(requirements: Sequence[str], platform: Platform) -> Entries:
    """The unpacked wheels for that platform. They are fetched once and kept in the user's cache."""
    wanted = sorted(_to_carry(requirements, platform).values())
    if not wanted:
        return
    identity = "\n".join([platform.name, platform.python, platform.libc, *wanted])
    cache = platformdirs.user_cache_path("spades-arena") / "packages"
    folder = cache / hashlib.sha256(identity.encode()).hexdigest()[:24]
    if not folder.is_dir():
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            _install(wanted, platform, Path(scratch, "packages"))
            with suppress(OSError):  # Another command got there first.
                Path(scratch, "packages").rename(folder)
    for path in sorted(folder.rglob("*")):
        if path.is_file():
            name = f"{PACKAGES_FOLDER}/{path.relative_to(folder).as_posix()}"
            yield name, File.at(path)


def _install(wanted: Sequence[str], platform: Platform, target: Path) -> None:
    # Wheels only: building a source distribution would run a stranger's code here.
    command = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    command += ["--only-binary=:all:", "--no-compile", "--no-user", f"--target={target}"]
    command.append(f"--python-version={platform.python}")
    system, _, processor = platform.name.partition("-")
    if system == "linux" and platform.libc:
        newest = int(platform.libc.split(".")[1])
        tags = [*(f"manylinux_2_{minor}" for minor in range(newest, 4, -1)), "manylinux2014"]
        command += [f"--platform={tag}_{processor}" for tag in tags]
    elif system == "linux":
        command += [f"--platform=musllinux_1_{minor}_{processor}" for minor in (2, 1)]
    done = subprocess.run(
        [*command, "--", *wanted], capture_output=True, text=True, errors="replace", check=False
    )
    if done.returncode:
        raise ArchiveError(
            f"Could not fetch {', '.join(wanted)} as wheels for {platform.name} and Python "
            f"{platform.python}. Check `requirements` in bot.toml. pip said:\n{done.stderr[-2000:]}"
        )
