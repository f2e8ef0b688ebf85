"""scripts/install_sandbox.py, on a PATH whose package manager only notes what it is asked."""

import os
import pty
import subprocess
import sys

import pytest

from tests.checkout import ROOT

SCRIPT = ROOT / "scripts/install_sandbox.py"


@pytest.fixture
def install(tmp_path):
    log = tmp_path / "log"
    log.touch()
    (tmp_path / "sh").symlink_to("/bin/sh")
    for name, script in {"dnf": f"echo $* >> '{log}'; exit $STATUS", "sudo": '"$@"'}.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)

    def run(user, typed=b"", status=0):
        keyboard, terminal = pty.openpty()
        os.write(keyboard, typed)
        start = f"import os, runpy; os.geteuid = lambda: {user}; runpy.run_path({str(SCRIPT)!r}, "
        said = subprocess.check_output(
            [sys.executable, "-c", start + "run_name='__main__')"],
            env={"PATH": str(tmp_path), "STATUS": str(status)},
            stdin=terminal if typed else subprocess.DEVNULL,
            text=True,
        )
        os.close(keyboard)
        os.close(terminal)
        return "install -y bubblewrap" in log.read_text(), "To install it, run: sudo" in said

    return run


@pytest.mark.parametrize(("user", "typed"), [(0, b""), (1000, b"y\n")])
def test_root_installs_and_a_user_may_agree_to(install, user, typed):
    assert install(user, typed) == (True, False)


@pytest.mark.parametrize("typed", [b"", b"\n", b"\x04"], ids=["no terminal", "no", "end of input"])
def test_without_consent_it_only_prints_the_command(install, typed):
    assert install(1000, typed) == (False, True)


def test_a_failed_install_does_not_stop_make(install):
    assert install(0, status=1) == (True, True)
