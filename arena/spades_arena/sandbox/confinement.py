"""The walls around a job process, which reads strangers' archives and messages.

It runs in a bubblewrap of its own, with no network and no sight of other processes. It sees the
system's programs, the arena's code, and one folder that it may write. It makes its bots' sandboxes
in there as an ordinary user would, so under root it becomes one: a root that may mount can leave.
"""

import json
import os
import shutil
import site
import stat
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Final

import spades_engine
import spades_protocol
from spades_arena.data_folder import TOOLCHAINS_VARIABLE
from spades_arena.errors import HostError

from . import mounts
from .bubblewrap import adopt_orphans, becoming, descriptor_of, end_orphan, spare_user
from .cgroups import delegated
from .hierarchies import find_hierarchies
from .platforms import OFFERED_FOLDER, RUNTIMES, offered_folder
from .process import NotInstalledError
from .runtimes import find_runtime
from .seccomp import job_filter

_SEARCH_PATHS: Final = ("PYTHONPATH", "LD_LIBRARY_PATH")
_TRIAL: Final = (
    "import sys; from spades_arena.sandbox.probe import NoSandboxError, open_sandbox\n"
    "try: open_sandbox()\n"
    "except NoSandboxError as error: sys.exit(error.cause)"
)


@contextmanager
def confined_python(
    arguments: Sequence[str],
    environment: Mapping[str, str],
    folder: Path,
    private: Sequence[Path] = (),
    needed: Iterable[Path] = (),
) -> Iterator[subprocess.Popen[bytes]]:
    """Start Python with a pipe for each of its three streams. It may also read `needed`.

    After the block none of its processes is left, and `folder` holds only plain files and folders.
    """
    if (bwrap := shutil.which("bwrap")) is None:
        raise NotInstalledError("bubblewrap is not installed.")
    folder, user = folder.absolute(), spare_user() if os.geteuid() == 0 else None
    options = ["--die-with-parent", "--new-session", "--cap-drop", "ALL"]
    options += [f"--unshare-{kind}" for kind in ("ipc", "pid", "net", "uts")]
    command = [sys.executable, "-P", *arguments]  # -P keeps the working folder off the module path.
    if user is None:
        options.append("--unshare-user")
    else:
        for capability in ("SETUID", "SETGID", "SETPCAP", "SYS_ADMIN"):
            options += ["--cap-add", f"CAP_{capability}"]
        # Root's bubblewrap covers parts of /proc, and then no user could mount another.
        command = ["unshare", "--mount-proc", "--", *becoming(user), *command]
    options += _view(Path(bwrap), folder, private, needed)
    own = {"PATH": mounts.ENVIRONMENT["PATH"], "HOME": "/tmp", "TMPDIR": str(folder)}

    adopt_orphans()
    with ExitStack() as stack:
        stack.enter_context(_lent(folder, user))
        groups = stack.enter_context(ExitStack())
        with ExitStack() as theirs:
            reading, writing = os.pipe()
            told, telling = os.pipe()
            for descriptor in (reading, telling):
                theirs.callback(os.close, descriptor)
            pipe = stack.enter_context(os.fdopen(writing, "wb", buffering=0))
            info = stack.enter_context(os.fdopen(told, "rb"))
            rules = descriptor_of(job_filter(), theirs)
            child = subprocess.Popen(
                [bwrap, "--args", str(reading), "--", *command],
                env={**environment, **own},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,  # Given the worker's own, it could open the log to read.
                pass_fds=(reading, telling, rules),
                start_new_session=True,
            )
        inner = None
        try:
            for group in groups.enter_context(delegated(find_hierarchies(), child.pid, user)):
                options += [*mounts.open_parents([group]), "--bind", str(group), str(group)]
            options += ["--remount-ro", "/", "--seccomp", str(rules), "--info-fd", str(telling)]
            # A bubblewrap that gives up at once says why on its standard error.
            with suppress(BrokenPipeError, ValueError):
                with pipe:
                    pipe.write(b"".join(os.fsencode(word) + b"\0" for word in options))
                inner = json.load(info)["child-pid"]
            yield child
        finally:
            child.kill()
            child.wait()
            if inner:
                end_orphan(inner)


def _view(
    bwrap: Path, folder: Path, private: Sequence[Path], needed: Iterable[Path]
) -> Iterator[str]:
    runtimes = {name: found for name in RUNTIMES if (found := find_runtime(name))}
    programs = {name: each.executable for name, each in runtimes.items()}
    programs["bwrap"] = bwrap.resolve()
    shown = [path for each in runtimes.values() for path in each.paths]
    shown += [programs["bwrap"], Path("/sbin/ldconfig"), *_python_paths()]

    yield from ("--proc", "/proc", "--dev", "/dev", "--perms", "1777", "--tmpfs", "/tmp")
    sources = yield from mounts.system_with(shown, {})
    yield from mounts.masks([*private, Path(os.path.expanduser("~"))], sources)  # noqa: PTH111
    yield from mounts.on_the_path(programs)
    if not any(map(Path(sys.executable).is_relative_to, (*sources, Path("/bin")))):
        yield from mounts.open_parents([Path(sys.executable)])
        yield from ("--symlink", str(programs["python"]), sys.executable)

    # These come after the masks, since they may lie in the data folder.
    inside = {path: path for path in needed if path.exists()}
    if offered := offered_folder():
        inside[Path(os.environ[TOOLCHAINS_VARIABLE], OFFERED_FOLDER)] = offered
    for place, source in inside.items():
        if not any(map(place.is_relative_to, sources)) or any(map(place.is_relative_to, private)):
            yield from (*mounts.open_parents([place]), "--ro-bind", str(source), str(place))
    yield from (*mounts.open_parents([folder]), "--bind", str(folder), str(folder), "--chdir", "/")


def _python_paths() -> Iterator[Path]:
    """The packages themselves, and not the checkout that they may lie in."""
    yield Path(sys.prefix, "pyvenv.cfg")
    yield from map(Path, site.getsitepackages())
    yield Path(__file__).parents[1]
    for package in (spades_engine, spades_protocol):
        yield from map(Path, package.__path__)
    for name in _SEARCH_PATHS:
        yield from filter(Path.is_absolute, map(Path, os.environ.get(name, "").split(os.pathsep)))


@contextmanager
def _lent(folder: Path, user: int | None) -> Iterator[None]:
    before = folder.stat()
    try:
        if user is not None:
            for path in (*folder.iterdir(), folder):
                os.chown(path, user, user, follow_symlinks=False)
        yield
    finally:
        os.chown(folder, before.st_uid, before.st_gid)
        folder.chmod(stat.S_IMODE(before.st_mode))
        _remove_links(folder)


def _remove_links(folder: Path) -> None:
    """The worker reads what is here: a link would lead it to its own files, and a pipe hang it."""
    waiting = [folder]
    while waiting:
        for path in waiting.pop().iterdir():
            mode = path.lstat().st_mode
            if stat.S_ISDIR(mode):
                path.chmod(0o700)
                waiting.append(path)
            elif not stat.S_ISREG(mode):
                path.unlink()


def obstacle() -> str:
    """Why a confined process cannot start a sandbox on this machine, or nothing if it can."""
    try:
        _try_out()
    except (HostError, OSError, subprocess.TimeoutExpired) as error:
        return str(error)
    return ""


@cache  # Only a pass is kept, so no later trouble can take the walls down.
def _try_out() -> None:
    environment = {name: os.environ[name] for name in _SEARCH_PATHS if name in os.environ}
    with (
        tempfile.TemporaryDirectory(prefix="arena-") as folder,
        confined_python(["-c", _TRIAL], environment, Path(folder)) as child,
    ):
        _, said = child.communicate(timeout=120)
    if child.returncode:
        last_line = said.decode(errors="replace").strip().rpartition("\n")[2]
        raise HostError(last_line or "The trial was killed.")
