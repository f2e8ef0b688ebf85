"""The host's live counters, which one partner could move and the other read."""

import json
import shutil

import pytest

from spades_arena.sandbox import bubblewrap, proc_files
from tests.arena.sandbox.seats import printed_by, run_inside
from tests.needs import require

_READ_ALL = """
import json, os
found = {}
for folder, _, names in os.walk("/proc"):
    for path in (f"{folder}/{name}" for name in names):
        try:
            if not os.path.islink(path):
                os.close(os.open(path, os.O_RDONLY | os.O_NONBLOCK))
                found[path] = "" if path.split("/")[2].isdigit() else open(path).read()
        except OSError:
            pass
print(json.dumps([path for path in found if path.split("/")[2].isdigit()][:50]))
print(json.dumps({p[6:]: t[:200] for p, t in found.items() if not p.split("/")[2].isdigit()}))
"""


def readable(launcher, parent):
    """The files about processes, and the start of each of the others."""
    return map(json.loads, printed_by(launcher, parent, _READ_ALL).splitlines())


def fixed(launcher):
    return {name: text[:200] for name, text in proc_files.stand_ins(launcher.limits).items()}


def test_proc_has_only_fixed_files_and_a_few_of_the_bots_own(sandbox, tmp_path):
    if not proc_files.has_landlock():
        pytest.skip("This kernel has no Landlock.")
    of_processes, others = readable(sandbox, tmp_path)
    assert others == fixed(sandbox)
    assert set(of_processes) == {f"/proc/2/{name}" for name in proc_files._OWN.split()}


def test_with_no_landlock_the_hosts_own_files_are_still_hidden(sandbox, tmp_path, monkeypatch):
    monkeypatch.setattr(proc_files, "has_landlock", lambda: False)
    of_processes, others = readable(bubblewrap.Bubblewrap(), tmp_path)
    assert others == fixed(sandbox)
    assert any(path.startswith("/proc/1/") for path in of_processes)


def test_no_call_tells_of_the_hosts_memory_or_disk(sandbox, tmp_path):
    script = """
import ctypes, errno, os
libc, out = ctypes.CDLL(None, use_errno=True), ctypes.create_string_buffer(4096)
folder, GETFSMAP = os.open("/bot", os.O_RDONLY), ctypes.c_ulong(0xC0C0583B)
for name, *given in [["sysinfo"], ["statfs", b"/usr/bin"], ["fstatfs", folder],
                     ["ioctl", folder, GETFSMAP]]:
    print(getattr(libc, name)(*given, out) and errno.errorcode[ctypes.get_errno()])
"""
    assert printed_by(sandbox, tmp_path, script).split() == ["ENOSYS"] * 4


def test_a_file_can_still_move_between_folders(sandbox, tmp_path):
    script = "import os; os.makedirs('/tmp/a/b'); os.rename('/tmp/a/b', '/tmp/c'); print('moved')"
    assert printed_by(sandbox, tmp_path, script) == "moved"


@pytest.mark.full
def test_node_finds_a_machine_of_the_bots_size(sandbox, tmp_path):
    require(shutil.which("node"), "Node")
    script = "[os.totalmem() / 2**20, os.cpus().length > 0, process.memoryUsage().rss > 0].join()"
    assert run_inside(sandbox, tmp_path, "node", "-p", script)[1] == "512,true,true\n"


@pytest.mark.full
def test_java_that_a_script_starts_has_a_heap_of_the_bots_size(sandbox, tmp_path):
    require(shutil.which("java"), "Java")
    script = "java -XshowSettings:vm -XX:+UseSerialGC -version && echo Started"
    output = run_inside(sandbox, tmp_path, "sh", "-c", script)[1]
    assert "Max. Heap Size (Estimated): 49" in output
    assert output.endswith("Started\n")
