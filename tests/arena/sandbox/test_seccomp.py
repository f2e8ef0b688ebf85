"""Calls that would work here without the filter, and that it refuses."""

import subprocess
import sys

import pytest

from tests.arena.sandbox.seats import printed_by

_CALLING = """
import ctypes, errno
libc = ctypes.CDLL(None, use_errno=True)
print("done" if libc.{} >= 0 else errno.errorcode[ctypes.get_errno()])
"""


@pytest.mark.parametrize(
    "call",
    [
        "unshare(0)",
        "inotify_init()",
        "memfd_create(b'x', 0)",
        "personality(0xFFFFFFFF)",
        "socket(16, 3, 0)",  # Netlink.
    ],
)
def test_an_unlisted_call_looks_like_one_that_the_kernel_lacks(sandbox, tmp_path, call):
    script = _CALLING.format(call)
    assert printed_by(sandbox, tmp_path, script) == "ENOSYS"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "done\n"


def test_what_ordinary_programs_do_still_works(sandbox, tmp_path):
    script = """
import asyncio, multiprocessing, sqlite3, subprocess, tempfile
with multiprocessing.get_context("fork").Pool(2) as pool:
    print(sum(pool.map(abs, [-1, -2])))
print(asyncio.run(asyncio.sleep(0, 4)))
print(*sqlite3.connect(tempfile.mkdtemp() + "/db").execute("select 5").fetchone())
subprocess.run("echo 6 > /dev/stdout", shell=True, check=True)
"""
    assert printed_by(sandbox, tmp_path, script).split() == ["3", "4", "5", "6"]


def test_sqlite_works_with_a_write_ahead_log(sandbox, tmp_path):
    script = """
import sqlite3
writer, reader = (sqlite3.connect("/tmp/db", isolation_level=None) for _ in range(2))
print(*writer.execute("pragma journal_mode=wal").fetchone())
writer.executescript("create table t(n); insert into t values (7)")
print(*reader.execute("select n from t").fetchone())
"""
    assert printed_by(sandbox, tmp_path, script).split() == ["wal", "7"]
