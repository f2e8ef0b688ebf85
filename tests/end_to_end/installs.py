"""Installing the arena apart from this checkout."""

import subprocess
import sys
import sysconfig
from pathlib import Path

from tests.checkout import ROOT


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def built_wheel(folder):
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


def installed(folder, what, *, borrow_dependencies):
    """The folder of commands of a new environment.

    A borrowed folder's own .pth files are not read, so the checkout stays out of sight.
    """
    run(sys.executable, "-m", "venv", "--without-pip", folder)
    pip = (sys.executable, "-m", "pip", "--python", folder / "bin/python", "install", "--quiet")
    run(*pip, *(["--no-deps"] if borrow_dependencies else []), what)
    if borrow_dependencies:
        packages = next(folder.glob("lib/*/site-packages"))
        (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    where = run(
        folder / "bin/python", "-c", "import spades_arena as a; print(a.__file__)", cwd=folder
    )
    assert Path(where).is_relative_to(folder)
    return folder / "bin"
