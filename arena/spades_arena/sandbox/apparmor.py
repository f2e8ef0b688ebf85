"""AppArmor's part in the sandbox, on Ubuntu."""

import os
import shutil
from pathlib import Path
from typing import Final

UBUNTUS_PROFILE: Final = Path("/etc/apparmor.d/bwrap-userns-restrict")


def real_bubblewrap() -> str:
    return os.path.realpath(shutil.which("bwrap") or "/usr/bin/bwrap")


def has_ubuntus_profile() -> bool:
    """From 25.04. It covers only the system's own bubblewrap."""
    return UBUNTUS_PROFILE.exists() and real_bubblewrap() == "/usr/bin/bwrap"
