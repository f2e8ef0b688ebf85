"""Finding out whether this machine has a sandbox that works, by starting one."""

import os
import shlex
import shutil
import stat
import sys
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Final, Literal

import platformdirs

from spades_arena.errors import HostError

from . import bubblewrap_version
from .apparmor import has_ubuntus_profile
from .process import Launcher, NotInstalledError, describe_status
from .program import Limits, Program
from .python_packages import package_paths

_INSTALLERS: Final = {
    "apt-get": "apt-get update && apt-get install -y bubblewrap libseccomp2 util-linux",
    "dnf": "dnf install -y bubblewrap libseccomp util-linux",
    "pacman": "pacman -S --needed --noconfirm bubblewrap libseccomp util-linux",
    "zypper": "zypper install -y bubblewrap libseccomp2 util-linux",
    "apk": "apk add bubblewrap libseccomp setpriv util-linux-misc",
}

# Finding the packages shows that the bot's user may read them, without the cost of importing.
_TRIAL: Final = (
    "from importlib.machinery import PathFinder\n"
    "for name in ('spades_engine', 'spades_protocol', 'grpc'):\n"
    "    open(PathFinder.find_spec(name).origin or name).close()\n"
)
# With bubblewrap's first process and Python itself, these come to one short of the limit.
_THREADS: Final = (
    "\nimport _thread, os\n"
    "_thread.stack_size(1 << 18); held = _thread.allocate_lock(); held.acquire()\n"
    "try: [_thread.start_new_thread(held.acquire, ()) for _ in range({count})]\n"
    "except RuntimeError: os._exit({status})\n"
    "os._exit(0)\n"
)
_MOST_THREADS: Final = 1024
_NO_THREAD: Final = 71


class NoSandboxError(HostError):
    def __init__(self, cause: str, fix: str) -> None:
        super().__init__(f"{cause} {fix}")
        self.cause = cause
        self.fix = fix


class _TrialError(HostError):
    """The sandbox was made, but Python failed inside it."""


class _SharedCountError(HostError):
    """A bot's limit on processes would count the server's too."""


def install_command() -> str | None:
    """The shell command, for root, that installs what the sandbox needs."""
    return next((line for tool, line in _INSTALLERS.items() if shutil.which(tool)), None)


def open_sandbox(
    limits: Limits | None = None,
    private: Iterable[Path] = (),
    trial: Literal["now", "once", "passed"] = "now",
) -> Launcher:
    """A launcher that has run Python in a real sandbox. Raises `NoSandboxError`.

    With "once" that may have been in an earlier command, and with "passed" the caller has seen to
    it. `check_still_works` is for a doubt that comes later.
    """
    if sys.platform != "linux" or not hasattr(os, "geteuid"):
        raise NoSandboxError(
            "The sandbox needs Linux.",
            "Use a Linux machine or virtual machine for strangers' bots.",
        )
    from .bubblewrap import Bubblewrap

    package_paths()  # A wrong setting must be reported as such, not cost the user their sandbox.
    try:
        launcher = Bubblewrap(limits, private)
        if trial == "now":
            _try_out(launcher)
        elif trial == "once":
            _try_out_once(launcher)
    except HostError as error:
        cause = str(error).rstrip(".") + "."
        raise NoSandboxError(cause, _fix_for(error)) from None
    return launcher


def check_still_works(launcher: Launcher) -> None:
    """Call it before a bot is blamed for failing to start. Raises `HostError`."""
    if launcher.isolation.sandbox:
        try:
            _try_out(launcher)
        except HostError as error:
            with suppress(OSError):
                _passed_trial().unlink()
            raise HostError(f"{str(error).rstrip('.')}. See `arena doctor`.") from None


def _passed_trial() -> Path:
    return platformdirs.user_cache_path("spades-arena") / "sandbox-trial"


def _try_out_once(launcher: Launcher) -> None:
    """A pass holds until the machine restarts, or something that the trial rests on changes."""
    paths = [Path(shutil.which("bwrap") or ""), Path(sys.base_prefix), *package_paths().values()]
    facts = [
        *(_switch("kernel/random/boot_id"), os.geteuid(), launcher.limits, launcher.isolation),
        Path("/proc/self/ns/mnt").stat().st_ino,
        *((path, path.stat().st_ctime_ns) for path in paths),
    ]
    with suppress(OSError):
        if _passed_trial().read_bytes() == ascii(facts).encode():
            return
    _try_out(launcher)
    with suppress(OSError):
        _passed_trial().parent.mkdir(parents=True, exist_ok=True)
        _passed_trial().write_text(ascii(facts))


def _try_out(launcher: Launcher) -> None:
    with tempfile.TemporaryDirectory(prefix="arena-") as scratch:
        folder = Path(scratch, "empty")
        folder.mkdir()
        folder.chmod(0o755)
        # Root's sandboxes each have a user of their own.
        is_counted_by_user = launcher.isolation.tasks == "rlimit" and os.geteuid() != 0
        threads = min(launcher.limits.tasks, _MOST_THREADS) - 3 if is_counted_by_user else 0
        command = ("python", "-c", _TRIAL + _THREADS.format(count=threads, status=_NO_THREAD))
        process = launcher.launch(Program("", folder, command, ""), folder / "none")
        try:
            ending = process.ending() if process.has_ended(within=60) else "did not finish"
        finally:
            process.kill()
    if ending == describe_status(_NO_THREAD):
        raise _SharedCountError(
            f"A sandbox cannot start the {launcher.limits.tasks} processes and threads that a bot "
            "may have, because this user's others count against it."
        )
    if ending != describe_status(0):
        last_line = process.output.text().strip().rpartition("\n")[2]
        raise _TrialError(f"Python {ending} in the sandbox: {last_line}")


def _switch(name: str) -> str:
    path = Path("/proc/sys", name)
    return path.read_text().strip() if path.exists() else ""


def _in_a_container() -> bool:
    return Path("/.dockerenv").exists() or Path("/run/.containerenv").exists()


def _closed_folders() -> list[str]:
    """What a sandbox's Python needs and other users may not read, as a strict umask leaves it."""
    needed = [Path(sys.base_prefix), *package_paths().values()]
    closed = [path for path in needed if not path.stat().st_mode & stat.S_IROTH]
    return list(map(str, closed or needed))


def _apparmor_fix() -> str:
    if _in_a_container():
        return (
            "It restricts unconfined containers too, so no option of the container's helps. On "
            "the host, not in here, run: echo kernel.apparmor_restrict_unprivileged_userns=0 | "
            "sudo tee /etc/sysctl.d/60-arena.conf && sudo sysctl --system"
        )
    if has_ubuntus_profile():
        return (
            "This system has its own profile for it, which a second one would break. Run: "
            "sudo rm -f /etc/apparmor.d/arena-bwrap && sudo systemctl reload apparmor"
        )
    return (
        "Run: arena doctor --print-setup apparmor | sudo tee /etc/apparmor.d/arena-bwrap "
        "&& sudo apparmor_parser -r /etc/apparmor.d/arena-bwrap"
    )


def _fix_for(error: HostError) -> str:
    """From the error's type and the machine's own facts, since bubblewrap's wording may change."""
    root = os.geteuid() == 0
    if isinstance(error, NotInstalledError):
        command = install_command()
        if command is None:
            return "Install bubblewrap 0.6 or later, libseccomp and util-linux."
        return f"Run: {command if root else 'sudo ' + command.replace('&& ', '&& sudo ')}"
    if bubblewrap_version.is_too_old():
        return "This bubblewrap is too old. Install version 0.6 or later."
    if root and isinstance(error, _TrialError):
        return f"Bots run as another user. Run: chmod -R a+rX {shlex.join(_closed_folders())}"
    if isinstance(error, _SharedCountError):
        return (
            "Raise `ulimit -u`, or give the arena a cgroup with the unit from "
            "`arena doctor --print-setup systemd`. Linux before 5.14 needs that cgroup."
        )
    if _switch("kernel/apparmor_restrict_unprivileged_userns") == "1":
        return f"AppArmor keeps bubblewrap from making user namespaces. {_apparmor_fix()}"
    if _in_a_container():
        return (
            "Start the container with: --security-opt seccomp=unconfined "
            "--security-opt apparmor=unconfined --security-opt systempaths=unconfined"
            + (", and as a user other than root." if root else "")
        )
    if _switch("kernel/unprivileged_userns_clone") == "0":
        return "Run: sudo sysctl kernel.unprivileged_userns_clone=1"
    if _switch("user/max_user_namespaces") == "0":
        return "Run: sudo sysctl user.max_user_namespaces=15000"
    return (
        "Bubblewrap must be allowed to make namespaces. "
        "Test it with: bwrap --unshare-all --ro-bind / / true"
    )
