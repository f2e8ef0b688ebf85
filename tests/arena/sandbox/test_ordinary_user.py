"""The sandbox of a user other than root, which is built in another way: with a user namespace."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.commands import ARENA, write_bot

HERE = Path(__file__).parent
CHECKOUT = HERE.parents[2]
USER = 61234


def opening(paths):
    """Mounts that show these paths, and nothing else, of any closed folder above them."""
    replaced = set()
    for path in sorted(paths):
        closed = [parent for parent in path.parents if not parent.stat().st_mode & 0o001]
        if not closed:
            continue
        if closed[-1] not in replaced:
            replaced.add(closed[-1])
            yield from ("--perms", "0755", "--tmpfs", closed[-1])
        for parent in reversed(path.parents):
            yield from ("--perms", "0755", "--dir", parent)
        yield from ("--bind", path, path)


@pytest.fixture
def as_a_user(sandbox, tmp_path):
    """Root becomes a stranger, who may still reach a Python that is kept in root's home."""
    home = tmp_path / "home"
    home.mkdir()
    prefix = []
    if os.geteuid() == 0:
        os.chown(home, USER, USER)
        needed = {Path(path).resolve() for path in (sys.base_prefix, sys.prefix, CHECKOUT, home)}
        prefix = ["bwrap", "--die-with-parent", "--dev-bind", "/", "/", *opening(needed), "--"]
        prefix += ["setpriv", f"--reuid={USER}", f"--regid={USER}", "--clear-groups", "--"]

    def run(*command, status=0):
        env = {"PATH": os.environ["PATH"], "HOME": str(home), "USER": "ada", "CI": "1"}
        done = subprocess.run(
            [*prefix, *command],
            env=env | {"TMPDIR": str(home)},
            cwd=home,
            capture_output=True,
            text=True,
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout

    run.home = home
    return run


def test_the_doctor_finds_a_sandbox_and_gives_a_fix_for_what_is_weaker(as_a_user):
    assert int(as_a_user("id", "-u")) != 0
    checks = json.loads(as_a_user(*ARENA, "doctor", "--json"))["checks"]
    assert [check["name"] for check in checks[:2] if check["status"] == "ok"] == [
        "sandbox",
        "seccomp",
    ]
    assert all("Delegate=yes" in check["fix"] for check in checks if check["status"] != "ok")


def test_a_bot_plays_and_cannot_read_its_users_files(as_a_user):
    canary = as_a_user.home / "canary"
    canary.write_text("tweet")
    bot = write_bot(as_a_user.home / "bot", before=f"assert not os.path.exists({str(canary)!r})")
    assert as_a_user(*ARENA, "check", bot, "--sandbox") == "Passed.\n"
    assert "AssertionError" in as_a_user(*ARENA, "check", bot, "--no-sandbox", status=1)


@pytest.mark.full
def test_the_whole_gallery_ends_as_it_does_for_root(as_a_user):
    files = [*HERE.glob("test_gallery_*.py"), HERE / "test_seccomp.py"]
    files.append(HERE / "test_visible_files.py")
    as_a_user(sys.executable, "-m", "pytest", "-p", "no:cacheprovider", "-m", "not full", *files)
