"""Install bubblewrap if it is missing: as root, or through sudo after asking. It never fails."""

import os
import shutil
import subprocess
import sys

from spades_arena.sandbox.probe import install_command


def main() -> None:
    if sys.platform != "linux" or shutil.which("bwrap"):
        return
    print("bubblewrap is missing. It is the sandbox that bots run in.", flush=True)
    command = install_command()
    if command is None:
        print("Install bubblewrap with this system's package manager, and start again.")
        return
    prefix = None
    if os.geteuid() == 0:
        prefix = []
    elif shutil.which("sudo") and sys.stdin.isatty():
        print(f"Run `{command}` with sudo? [y/N] ", end="", flush=True)
        if sys.stdin.readline().strip().lower() in ("y", "yes"):
            prefix = ["sudo"]
    if prefix is not None:
        print(f"Running: {command}", flush=True)
        if subprocess.run([*prefix, "sh", "-c", command], check=False).returncode == 0:
            return
    print(f"To install it, run: sudo sh -c '{command}'")


if __name__ == "__main__":
    main()
