"""A job process that has been taken over, among canaries."""

import json
import os
import select
import socket
import subprocess
import sys
from dataclasses import asdict

import psutil
import pytest

from spades_arena.sandbox.confinement import confined_python

pytestmark = pytest.mark.usefixtures("sandbox")

_PRYING = """
import json, os, socket, sys
files, addresses = json.loads(sys.argv[1])
def reach(action, *arguments):
    try:
        action(*arguments)
    except OSError:
        return False
    return True
def dial(address):
    is_file = isinstance(address, str)
    if is_file and address[0] == "/":  # The whole path may be too long for a socket.
        os.chdir(os.path.dirname(address))
        address = os.path.basename(address)
    with socket.socket(socket.AF_UNIX if is_file else socket.AF_INET) as line:
        line.connect(address if is_file else tuple(address))
print(json.dumps([reach(open, f) for f in files] + [reach(dial, a) for a in addresses]))
"""


@pytest.fixture
def folder(tmp_path):
    (job := tmp_path / "data/scratch/job").mkdir(parents=True)
    return job


def printed(script, folder, *arguments, **view):
    with confined_python(["-c", script, *arguments], {}, folder, **view) as child:
        out, errors = child.communicate(timeout=60)
    assert child.returncode == 0, errors.decode()
    return out.decode()


def test_it_reaches_no_canary_and_no_listener(folder, tmp_path, monkeypatch):
    names = ("data/arena.env", "data/db.sqlite3", "data/scratch/other/bot", "home/.pgpass")
    for file in (files := [tmp_path / name for name in names]):
        file.parent.mkdir(exist_ok=True)
        file.write_text("tweet")
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))  # So they lie beneath what it must see.
    tmp_path.chmod(0o755)
    monkeypatch.chdir(tmp_path / "data")
    with (
        subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as worker,
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.create_server("broker", family=socket.AF_UNIX) as broker,
        socket.create_server(f"\0arena-canary-{os.getpid()}", family=socket.AF_UNIX) as abstract,
    ):
        (tmp_path / "data/broker").chmod(0o777)
        files += [f"/proc/{worker.pid}/{name}" for name in ("environ", "cmdline")]
        addresses = [tcp.getsockname(), str(tmp_path / "data/broker")]
        targets = json.dumps([list(map(str, files)), [*addresses, abstract.getsockname().decode()]])
        reached = printed(_PRYING, folder, targets, private=[tmp_path / "data"])
        assert json.loads(reached) == [False] * 9
        assert select.select([tcp, broker, abstract], [], [], 0)[0] == []
        control = subprocess.check_output([sys.executable, "-c", _PRYING, targets])
        worker.communicate(b"\n")
    assert json.loads(control) == [True] * 9


def test_it_is_not_root_and_has_no_capabilities(folder):
    script = "import os; print(os.getuid() != 0, open('/proc/self/status').read())"
    status = printed(script, folder)
    assert status.startswith("True")
    assert "CapPrm:\t0000000000000000" in status


def test_it_reads_a_toolchain_in_the_data_folder_but_cannot_change_it(folder, tmp_path):
    (tools := tmp_path / "data/toolchains/go").mkdir(parents=True)
    (tools / "compiler").touch()
    tools.chmod(0o777)
    script = "import os, sys; print(*os.listdir(sys.argv[1]), os.access(sys.argv[1], os.W_OK))"
    said = printed(script, folder, str(tools), private=[tmp_path / "data"], needed=[tools])
    assert said == "compiler False\n"


def test_its_sandboxes_have_all_that_the_workers_would(sandbox, folder):
    script = (
        "import dataclasses, json; from spades_arena.sandbox.probe import open_sandbox\n"
        "print(json.dumps(dataclasses.asdict(open_sandbox().isolation)))"
    )
    assert json.loads(printed(script, folder)) == asdict(sandbox.isolation)


def test_it_leaves_no_link_pipe_or_process_for_the_worker(folder, tmp_path):
    (canary := tmp_path / "canary").write_text("tweet")
    script = (
        "import os, subprocess, sys; os.chdir(os.environ['TMPDIR'])\n"
        "os.symlink(sys.argv[1], 'replay'); os.mkfifo('text'); open('program', 'w').close()\n"
        "os.mkdir('shut'); os.symlink(sys.argv[1], 'shut/link'); os.chmod('shut', 0)\n"
        "subprocess.Popen(['sleep', '20'], start_new_session=True); os.chmod('.', 0)"
    )
    printed(script, folder, str(canary))
    assert {path.name for path in folder.rglob("*")} == {"program", "shut"}
    assert canary.read_text() == "tweet"


@pytest.mark.slow
def test_it_ends_with_a_worker_that_is_killed(folder):
    script = (
        "import pathlib, sys; from spades_arena.sandbox.confinement import confined_python\n"
        "job = ['-c', 'import time; print(flush=True); time.sleep(30)']\n"
        "with confined_python(job, {}, pathlib.Path(sys.argv[1])) as child:\n"
        "    child.stdout.readline(); print(flush=True); child.wait()"
    )
    with subprocess.Popen([sys.executable, "-c", script, folder], stdout=subprocess.PIPE) as worker:
        worker.stdout.readline()
        job = psutil.Process(worker.pid).children(recursive=True)
        worker.kill()
    assert job
    assert psutil.wait_procs(job, timeout=10)[1] == []
