import configparser
import json
import os
import shlex
import shutil
import subprocess
import sys
from dataclasses import asdict

import pytest

from spades_arena.errors import HostError
from spades_arena.sandbox import apparmor, mounts, probe
from spades_arena.sandbox.program import Limits, Program
from spades_engine import Seat
from tests.arena.sandbox.seats import play_hand, readable_folder
from tests.commands import arena, arena_json, arena_process
from tests.needs import require


def program(path, script):
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)


@pytest.mark.slow
def test_it_reports_what_a_match_then_records(sandbox, tmp_path):
    report = arena_json("doctor")
    replay = tmp_path / "replay.json"
    arena("play", "house/random", "house/random", "--pairs=1", "--set=max_hands=1", "--out", replay)
    assert report["isolation"] == json.loads(replay.read_text())["isolation"]
    assert report["isolation"] == asdict(sandbox.isolation)
    assert report["limits"]["memory_mb"] == 512
    assert all((check["status"] == "ok") != bool(check["fix"]) for check in report["checks"])


def test_the_limits_are_the_servers_own(sandbox, tmp_path):
    (tmp_path / "arena.env").write_text("ARENA_BOT_MEMORY_MB=256\nARENA_BOT_TMP_MB=8\n")
    said = arena("doctor", "--data", tmp_path, env={"ARENA_BOT_TMP_MB": "16"}).stdout
    assert "memory     256 MB" in said
    assert "/tmp of 16 MB" in said


@pytest.mark.parametrize(
    ("setting", "status", "cause"),
    [
        ({"ARENA_BOT_MEMORY_MB": "1G"}, 2, "ARENA_BOT_MEMORY_MB must be a whole number"),
        ({"ARENA_BOT_PACKAGES": "no-such-thing"}, 1, "needs no-such-thing, which is not installed"),
    ],
)
def test_a_wrong_setting_is_named(setting, status, cause):
    assert cause in arena_process("doctor", env=setting, status=status).stderr


def test_without_bubblewrap_it_gives_this_systems_install_command(sandbox, tmp_path):
    program(tmp_path / "dnf", "exit 1")
    said = arena("doctor", env={"PATH": str(tmp_path)}, status=1).stdout
    assert "missing  sandbox    bubblewrap is not installed." in said
    assert "dnf install -y bubblewrap" in said


@pytest.mark.parametrize(
    ("version", "is_too_old"), [("0.4.1", True), ("0.6.1", False), ("0.10.0", False)]
)
def test_a_bubblewrap_that_fails_is_quoted_and_judged_by_its_version(
    sandbox, tmp_path, version, is_too_old
):
    program(
        tmp_path / "bwrap",
        f'[ "$1" = --version ] && echo bubblewrap {version} && exit\n'
        "echo 'bwrap: Unknown option --perms'; exit 1",
    )
    problem = arena_json("doctor", env={"PATH": str(tmp_path)}, status=1)["problem"]
    assert "Unknown option --perms" in problem["cause"]
    assert ("too old" in problem["fix"]) is is_too_old


def test_without_util_linux_it_says_what_to_install(sandbox, tmp_path, monkeypatch):
    monkeypatch.setitem(mounts.ENVIRONMENT, "PATH", str(tmp_path))
    with pytest.raises(probe.NoSandboxError, match="prlimit") as caught:
        probe.open_sandbox()
    assert "util-linux" in caught.value.fix


@pytest.mark.parametrize(
    ("switch", "value", "fix"),
    [
        ("kernel/apparmor_restrict_unprivileged_userns", "1", "--print-setup apparmor | sudo tee"),
        ("kernel/unprivileged_userns_clone", "0", "kernel.unprivileged_userns_clone=1"),
        ("user/max_user_namespaces", "0", "user.max_user_namespaces=15000"),
        ("container", "", "--security-opt seccomp=unconfined"),
    ],
)
def test_each_bar_to_namespaces_has_its_own_fix(sandbox, tmp_path, monkeypatch, switch, value, fix):
    program(tmp_path / "bwrap", "echo 'bwrap: setting up uid map: Permission denied'; exit 1")
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(probe, "_switch", {switch: value}.get)
    monkeypatch.setattr(probe, "_in_a_container", lambda: switch == "container")
    with pytest.raises(probe.NoSandboxError, match="uid map") as caught:
        probe.open_sandbox()
    assert fix in caught.value.fix


@pytest.mark.parametrize(
    ("in_a_container", "has_own_profile", "fix"),
    [(True, False, "On the host, not in here"), (False, True, "has its own profile")],
)
def test_apparmors_fix_suits_where_it_is_asked(monkeypatch, in_a_container, has_own_profile, fix):
    monkeypatch.setattr(probe, "_switch", {"kernel/apparmor_restrict_unprivileged_userns": "1"}.get)
    monkeypatch.setattr(probe, "_in_a_container", lambda: in_a_container)
    monkeypatch.setattr(probe, "has_ubuntus_profile", lambda: has_own_profile)
    said = probe._fix_for(HostError("bwrap: setting up uid map: Permission denied"))
    assert fix in said
    assert "--security-opt" not in said
    assert "--print-setup" not in said


def test_our_profile_is_not_printed_where_the_system_has_its_own(tmp_path, monkeypatch):
    monkeypatch.setattr(apparmor, "UBUNTUS_PROFILE", tmp_path)
    said = arena("doctor", "--print-setup", "apparmor", env={"PATH": str(tmp_path)}).stdout
    assert said.startswith("# This system has its own")
    assert "userns," not in said


@pytest.mark.slow
def test_a_package_that_bots_may_not_read_is_named_in_the_fix(sandbox, tmp_path):
    closed = tmp_path / "my site/spades_engine"
    shutil.copytree(probe.package_paths()["spades_engine"], closed)
    closed.chmod(0o700)
    env = {"PYTHONPATH": str(closed.parent)}
    if os.geteuid() == 0:  # Anyone else's bots read with that user's own rights.
        fix = arena_json("doctor", env=env, status=1, run=arena_process)["problem"]["fix"]
        command = shlex.split(fix.partition("Run: ")[2])
        assert command == ["chmod", "-R", "a+rX", str(closed)]
        subprocess.run(command, check=True)
    arena_process("doctor", env=env)


def test_the_unit_starts_this_installation_with_a_cgroup_of_its_own():
    unit = configparser.ConfigParser(interpolation=None)
    unit.read_string(arena("doctor", "--print-setup", "systemd").stdout)
    command = shlex.split(unit["Service"]["ExecStart"])
    assert command[0] == sys.executable
    assert "serve" in subprocess.check_output([*command, "--help"], text=True)
    assert set(unit["Service"]["Delegate"].split()) >= {"memory", "pids"}


@pytest.mark.full
def test_systemd_accepts_the_unit(tmp_path):
    require(shutil.which("systemd-analyze"), "systemd-analyze")
    unit = tmp_path / "spades-arena.service"
    unit.write_text(arena("doctor", "--print-setup", "systemd").stdout)
    done = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert done.returncode == 0
    assert unit.name not in done.stderr


def test_the_profile_names_the_real_bubblewrap(tmp_path):
    program(tmp_path / "real", "")
    (tmp_path / "bwrap").symlink_to("real")
    files = arena_json("doctor", "--print-setup", env={"PATH": str(tmp_path)})
    assert list(files) == ["systemd", "apparmor"]
    assert f'profile arena-bwrap "{tmp_path / "real"}"' in files["apparmor"]


def test_an_unknown_set_up_file_lists_the_known():
    assert "systemd, apparmor" in arena("doctor", "--print-setup", "selinux", status=2).stderr


def test_a_passed_trial_is_kept_until_a_bot_cannot_start(sandbox, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    probe.open_sandbox(trial="once")
    monkeypatch.setattr(probe, "_TRIAL", "raise SystemExit('The host broke.')")
    assert probe.open_sandbox(trial="once").isolation.sandbox
    with pytest.raises(probe.NoSandboxError):
        probe.open_sandbox(Limits(memory_mb=100), trial="once")

    launcher = probe.open_sandbox(trial="once")
    dies = Program("dies", readable_folder(tmp_path), ("sh", "-c", "exit 1"), "")
    with pytest.raises(HostError, match=r"The host broke\. See `arena doctor`"):
        play_hand(launcher, {Seat.NORTH: dies})
    with pytest.raises(probe.NoSandboxError):
        probe.open_sandbox(trial="once")
