"""What a machine offers bots, as `arena doctor` prints it and as a worker registers it."""

from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from .bubblewrap_version import can_size_tmp
from .platforms import RUNTIMES, Platform
from .probe import NoSandboxError, open_sandbox
from .process import Isolation
from .program import Limits
from .python_packages import package_versions
from .runtimes import find_runtime


def survey(limits: Limits, private: Iterable[Path] = ()) -> dict[str, Any]:
    """Starts a real sandbox to find out."""
    here, packages = Platform.here(), package_versions()
    try:
        isolation, problem = open_sandbox(limits, private).isolation, None
    except NoSandboxError as error:
        isolation, problem = Isolation(), {"cause": error.cause, "fix": error.fix}
    return {
        "platform": here.name,
        "python": here.python,
        "libc": here.libc,
        "runtimes": {name: found.version for name in RUNTIMES if (found := find_runtime(name))},
        "packages": packages,
        "isolation": asdict(isolation),
        "sized_tmp": can_size_tmp(),
        "problem": problem,
    }
