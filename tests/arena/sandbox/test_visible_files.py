"""What a sandbox shows of the host."""

import os
import sys

import pytest

from spades_arena.sandbox import mounts
from spades_arena.sandbox.probe import open_sandbox
from tests.arena.sandbox.offered_package import offer_package
from tests.arena.sandbox.seats import printed_by, readable_folder, run_inside
from tests.checkout import ROOT
from tests.commands import arena_json, arena_process


def test_python_has_only_the_stated_packages(sandbox, tmp_path):
    script = (
        "import numpy, pkgutil, spades_protocol, sys\n"
        "print(*(m.name for m in pkgutil.iter_modules() if m.name not in sys.stdlib_module_names))"
    )
    found = set(printed_by(sandbox, tmp_path, script).split())
    assert found >= {"grpc", "numpy", "spades_engine", "spades_protocol"}
    assert not found & {"django", "pip", "psutil", "pytest", "spades_arena", "spades_web"}


def test_the_judge_is_all_that_a_bot_sees_of_the_arena(sandbox, tmp_path):
    script = (
        "import os, spades_arena.judge as judge, spades_arena, spades_engine as engine\n"
        "chance = judge.chance_of_winning(engine.Rules(), (400, 0), (0, 0), engine.Seat.NORTH)\n"
        "print(*os.listdir(*spades_arena.__path__), chance > 0.9)"
    )
    assert printed_by(sandbox, tmp_path, script) == "judge True"


def test_the_checkout_the_environment_and_the_hosts_settings_are_not_there(sandbox, tmp_path):
    paths = [str(ROOT / "pyproject.toml"), "/etc/passwd", "/var", "/sys", pytest.__file__]
    script = f"import os; print(list(filter(os.path.exists, {paths})))"
    assert printed_by(sandbox, tmp_path, script) == "[]"


def test_only_tmp_and_shm_can_be_written(sandbox, tmp_path):
    places = ["/", "/arena", "/arena/socket", "/bot", "/dev", "/dev/shm", "/tmp", sys.base_prefix]
    script = (
        "import os\n"
        "options = {words[1]: words[3] for words in map(str.split, open('/proc/mounts'))}\n"
        "def mount(path): return path if path in options else mount(os.path.dirname(path))\n"
        f"print([p for p in {places} if options[mount(p)].startswith('rw')])"
    )
    assert printed_by(sandbox, tmp_path, script) == "['/dev/shm', '/tmp']"


def test_a_bot_is_not_root_and_has_no_capabilities(sandbox, tmp_path):
    lines = printed_by(sandbox, tmp_path, "print(open('/proc/self/status').read())").splitlines()
    status = {name: value.split() for name, _, value in (line.partition(":") for line in lines)}
    assert "0" not in status["Uid"] + status["Gid"]
    assert [int(status[kind][0], 16) for kind in ("CapPrm", "CapEff", "CapAmb")] == [0, 0, 0]
    assert (status["NoNewPrivs"], status["Seccomp"]) == (["1"], ["2"])


@pytest.mark.parametrize("hidden", ["data", "data/secret_key", "../link", "."])
def test_a_private_path_beneath_a_system_folder_is_hidden(sandbox, tmp_path, monkeypatch, hidden):
    system = readable_folder(tmp_path)
    secret = system / "data/secret_key"
    secret.parent.mkdir()
    secret.write_text("tweet")
    for path in (secret.parent, secret):
        path.chmod(0o755)
    (tmp_path / "link").symlink_to(secret.parent)
    monkeypatch.setattr(mounts, "_SYSTEM", (*mounts._SYSTEM, system))

    assert run_inside(sandbox, tmp_path, "cat", str(secret))[1] == "tweet"
    guarded = open_sandbox(private=[system / hidden])
    assert "tweet" not in run_inside(guarded, tmp_path, "cat", str(secret))[1]


@pytest.mark.slow
def test_local_commands_hide_the_data_folder_too(sandbox, tmp_path):
    package, env = offer_package(tmp_path / "site")
    for name in ("data", "other"):
        (package / name / "canary").mkdir(parents=True)
        (package / name).chmod(0o755)
    (tmp_path / "looker.py").write_text(
        "import os, offered\n"
        "print([os.listdir(f'{offered.__path__[0]}/{name}') for name in ('data', 'other')])"
    )
    env["ARENA_DATA"] = os.fspath(package / "data")
    verdict = arena_json(
        "check", tmp_path / "looker.py", "--sandbox", env=env, status=1, run=arena_process
    )
    assert verdict["output"] == "[[], ['canary']]\n"
