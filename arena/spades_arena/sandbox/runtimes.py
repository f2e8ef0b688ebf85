"""Finding the host's Python, Node and Java, and the files that each needs."""

import platform
import re
import site
import subprocess
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path


@dataclass(frozen=True)
class Runtime:
    """`paths` are mounted where they lie on the host; `masked` are hidden beneath them."""

    version: str
    executable: Path
    paths: tuple[Path, ...]
    masked: tuple[Path, ...] = ()


@cache
def find_runtime(name: str) -> Runtime | None:
    return {"python": _python, "node": _node, "java": _java}[name]()


def _python() -> Runtime:
    """The interpreter that runs the arena, without its environment's packages or its own."""
    executable = Path(getattr(sys, "_base_executable", sys.executable)).resolve()
    prefix = Path(sys.base_prefix).resolve()
    return Runtime(
        platform.python_version(),
        executable,
        (executable, prefix / "lib", prefix / sys.platlibdir),
        tuple(map(Path, site.getsitepackages([str(prefix)]))),
    )


def _ask(*command: str) -> str:
    """The program on the PATH may be a version manager's shim, so it is asked where it lives."""
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=60, check=True)
    except (OSError, subprocess.SubprocessError):
        return ""
    return done.stdout + done.stderr


def _node() -> Runtime | None:
    found = re.match(
        r"(\S+) (.+)", _ask("node", "-p", "process.versions.node+' '+process.execPath")
    )
    if not found:
        return None
    executable = Path(found[2]).resolve()
    libraries = executable.parent.parent / "lib"
    shared = [libraries] if any(libraries.glob("libnode.so*")) else []
    return Runtime(found[1], executable, (executable, Path("/usr/share/nodejs"), *shared))


def _java() -> Runtime | None:
    settings = dict(re.findall(r"(java\.\w+) = (.+)", _ask("java", "-XshowSettings", "-version")))
    if "java.home" not in settings:
        return None
    home = Path(settings["java.home"]).resolve()
    # Distributions keep the JDK's configuration under /etc and link to it.
    return Runtime(
        settings["java.version"], home / "bin" / "java", (home, *Path("/etc").glob("java*"))
    )
