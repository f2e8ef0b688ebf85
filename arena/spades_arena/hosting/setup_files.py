"""The systemd unit and the AppArmor profile for this installation."""

import sys

from spades_arena.errors import UsageError
from spades_arena.sandbox.apparmor import has_ubuntus_profile, real_bubblewrap

from .parts import require_server

_UNIT = """\
# /etc/systemd/system/spades-arena.service
# Set the public URL, then:
#   sudo useradd --system spades-arena
#   sudo systemctl enable --now spades-arena
# That user must be able to read this installation, so keep it out of a private home folder.
[Unit]
Description=Spades Arena
After=network.target

[Service]
User=spades-arena
StateDirectory=spades-arena
StateDirectoryMode=0700
Environment=ARENA_DATA=/var/lib/spades-arena
ExecStart="{python}" -m spades_arena serve --host 0.0.0.0 --public-url http://spades.example.org:8000
Restart=always
# The arena makes a cgroup for each bot, beneath its own.
Delegate=cpu memory pids
# A bot that is killed for its memory must not take the service with it.
OOMPolicy=continue
KillMode=mixed

[Install]
WantedBy=multi-user.target
"""

_PROFILE = """\
# /etc/apparmor.d/arena-bwrap
# For Ubuntu 24.04 and 24.10, where making a user namespace needs a profile. Load it with:
#   sudo apparmor_parser -r /etc/apparmor.d/arena-bwrap
abi <abi/4.0>,
include <tunables/global>

profile arena-bwrap "{bwrap}" flags=(unconfined) {{
  userns,
}}
"""

_NO_PROFILE = "# This system has its own AppArmor profile for bubblewrap. Do not add a second.\n"


def setup_files(part: str | None) -> dict[str, str]:
    if part in (None, "systemd"):
        require_server()
    profile = _NO_PROFILE if has_ubuntus_profile() else _PROFILE.format(bwrap=real_bubblewrap())
    files = {
        "systemd": _UNIT.format(python=sys.executable.replace("%", "%%")),
        "apparmor": profile,
    }
    if part is None:
        return files
    if part not in files:
        raise UsageError(f"There is no set-up file {part!r}. They are: {', '.join(files)}.")
    return {part: files[part]}
