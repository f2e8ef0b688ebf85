"""The sandbox of a user other than root, which is built in another way: with a user namespace."""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import asdict
from pathlib import Path

import pytest

from spades_arena.sandbox.hierarchies import find_hierarchies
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

    def run(*command, status=0, groups=()):
        def join():
            for group in groups:
                (group / "cgroup.procs").write_text(str(os.getpid()))

        env = {"PATH": os.environ["PATH"], "HOME": str(home), "USER": "ada", "CI": "1"}
        done = subprocess.run(
            [*prefix, *command],
            env=env | {"TMPDIR": str(home)},
            cwd=home,
            capture_output=True,
            text=True,
            preexec_fn=join if groups else None,
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout

    run.home = home
    return run


@pytest.fixture
def delegated():
    """Control groups handed to the user, as systemd does. Only root has any to give."""
    found = find_hierarchies()
    parents = filter(None, {found.unified, *found.legacy.values()}) if os.geteuid() == 0 else ()
    groups = [parent / f"arena-test-{os.getpid()}" for parent in parents]
    for group in groups:
        group.mkdir()
        for path in (group, *group.glob("cgroup.*")):
            os.chown(path, USER, USER)
    yield groups
    for group in groups:
        for folder, _, _ in os.walk(group, topdown=False):
            Path(folder).rmdir()


@pytest.mark.full
def test_given_a_cgroup_a_user_has_all_that_root_has(sandbox, as_a_user, delegated):
    report = json.loads(as_a_user(*ARENA, "doctor", "--json", groups=delegated))
    assert report["isolation"] == asdict(sandbox.isolation)

    (as_a_user.home / "greedy.py").write_text(
        "import time; held = b'x' * 600 * 2**20; time.sleep(9)"
    )
    said = as_a_user(*ARENA, "check", "greedy.py", "--sandbox", groups=delegated, status=1)
    assert "was killed for using more than 512 MB" in said


@pytest.mark.slow
def test_the_doctor_finds_a_sandbox_and_gives_a_fix_for_what_is_weaker(as_a_user):
    assert int(as_a_user("id", "-u")) != 0
    checks = json.loads(as_a_user(*ARENA, "doctor", "--json"))["checks"]
    assert {check["name"] for check in checks if check["status"] == "ok"} >= {
        "sandbox",
        "seccomp",
        "jobs",
    }
    assert all("Delegate=yes" in check["fix"] for check in checks if check["status"] != "ok")


@pytest.mark.slow
def test_a_bot_plays_and_cannot_read_its_users_files(as_a_user):
    canary = as_a_user.home / "canary"
    canary.write_text("tweet")
    bot = write_bot(as_a_user.home / "bot", before=f"assert not os.path.exists({str(canary)!r})")
    assert as_a_user(*ARENA, "check", bot, "--sandbox").endswith("Passed.\n")
    assert "AssertionError" in as_a_user(*ARENA, "check", bot, "--no-sandbox", status=1)


@pytest.mark.slow
def test_a_limit_on_processes_that_counts_the_users_others_is_found_by_the_probe(as_a_user):
    """A limit that is set outside the sandbox counts as every one did before Linux 5.14."""
    said = as_a_user("prlimit", "--nproc=128", *ARENA, "doctor", status=1)
    assert "this user's others count against it" in said
    assert "--print-setup systemd" in said


@pytest.mark.slow
def test_with_a_bubblewrap_that_cannot_size_tmp_it_is_still_bounded(as_a_user):
    """Ubuntu 22.04 has 0.6.1. On other systems, a newer one only claims to be that."""
    claimant = as_a_user.home / "bwrap"
    claimant.write_text(
        '#!/bin/sh\n[ "$1" = --version ] && echo bubblewrap 0.6.1 && exit\n'
        f'exec {shutil.which("bwrap")} "$@"\n'
    )
    claimant.chmod(0o755)
    old = ("env", f"PATH={as_a_user.home}:{os.environ['PATH']}", *ARENA)
    assert "weaker   files" in as_a_user(*old, "doctor")
    is_unsized = "assert 'size=65536k' not in open('/proc/mounts').read()"
    assert "Passed" in as_a_user(*old, "check", write_bot(as_a_user.home / "a", before=is_unsized))
    fill = "for n in range(70): open(f'/tmp/{n}', 'wb').write(bytes(2**20))\ntime.sleep(20)"
    said = as_a_user(*old, "check", write_bot(as_a_user.home / "b", before=fill), status=1)
    assert "was killed for writing more than 64 MB to /tmp" in said


@pytest.mark.full
def test_the_whole_gallery_ends_as_it_does_for_root(as_a_user):
    files = [*HERE.glob("test_gallery_*.py"), HERE / "test_seccomp.py"]
    files += [HERE / f"test_{name}.py" for name in ("visible_files", "counters", "confinement")]
    as_a_user(
        sys.executable,
        "-m",
        "pytest",
        "-p",
        "no:cacheprovider",
        "-k",
        "not over_70_seconds",
        *files,
    )
