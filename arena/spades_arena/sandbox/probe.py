"""Finding out whether this machine has a sandbox that works, by starting one."""

import os
import shlex
import shutil
import stat
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Final

from ..errors import HostError
from .process import Launcher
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


class NoSandboxError(HostError):
    def __init__(self, cause: str, fix: str) -> None:
        super().__init__(f"{cause} {fix}")
        self.cause = cause
        self.fix = fix


def install_command() -> str | None:
    """The shell command, for root, that installs what the sandbox needs."""
    return next((line for tool, line in _INSTALLERS.items() if shutil.which(tool)), None)


def open_sandbox(limits: Limits | None = None, private: Iterable[Path] = ()) -> Launcher:
    """A launcher that has just run Python in a real sandbox. Raises `NoSandboxError`."""
    if sys.platform != "linux" or not hasattr(os, "geteuid"):
        raise NoSandboxError(
            "The sandbox needs Linux.",
            "Use a Linux machine or virtual machine for strangers' bots.",
        )
    from .bubblewrap import Bubblewrap

    package_paths()  # A wrong setting must be reported as such, not cost the user their sandbox.
    try:
        launcher = Bubblewrap(limits, private)
        _try_out(launcher)
    except HostError as error:
        cause = str(error).rstrip(".") + "."
        raise NoSandboxError(cause, _fix_for(cause)) from None
    return launcher


def _try_out(launcher: Launcher) -> None:
    with tempfile.TemporaryDirectory(prefix="arena-") as scratch:
        folder = Path(scratch, "empty")
        folder.mkdir()
        folder.chmod(0o755)
        process = launcher.launch(
            Program("", folder, ("python", "-c", _TRIAL), ""), folder / "none"
        )
        try:
            ending = process.ending() if process.has_ended(within=60) else "did not finish"
        finally:
            process.kill()
    if ending != "exited with status 0":
        last_line = process.output.text().strip().rpartition("\n")[2]
        raise HostError(f"Python {ending} in the sandbox: {last_line}")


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


def _fix_for(cause: str) -> str:
    root = os.geteuid() == 0
    if "Unknown option" in cause:
        return "This bubblewrap is too old. Install version 0.7 or later."
    if any(sign in cause for sign in ("not installed", "execvp", "execute prlimit")):
        command = install_command()
        if command is None:
            return "Install bubblewrap 0.7 or later, libseccomp and util-linux."
        return f"Run: {command if root else 'sudo ' + command.replace('&& ', '&& sudo ')}"
    if root and cause.startswith("Python"):
        return f"Bots run as another user. Run: chmod -R a+rX {shlex.join(_closed_folders())}"
    if _in_a_container():
        return (
            "Start the container with: --security-opt seccomp=unconfined "
            "--security-opt apparmor=unconfined --security-opt systempaths=unconfined"
            + (", and as a user other than root." if root else "")
        )
    if _switch("kernel/apparmor_restrict_unprivileged_userns") == "1":
        return (
            "AppArmor keeps bubblewrap from making user namespaces. Run: "
            "arena doctor --print-setup apparmor | sudo tee /etc/apparmor.d/arena-bwrap "
            "&& sudo apparmor_parser -r /etc/apparmor.d/arena-bwrap"
        )
    if _switch("kernel/unprivileged_userns_clone") == "0":
        return "Run: sudo sysctl kernel.unprivileged_userns_clone=1"
    if _switch("user/max_user_namespaces") == "0":
        return "Run: sudo sysctl user.max_user_namespaces=15000"
    return (
        "Bubblewrap must be allowed to make namespaces. "
        "Test it with: bwrap --unshare-all --ro-bind / / true"
    )
