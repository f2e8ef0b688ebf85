"""What a build can reach and use. Every file and listener that one aims at is the test's own."""

import io
import socket
import subprocess
import zipfile

import pytest

from spades_arena.bots.archives.formats import list_entries
from spades_arena.bots.archives.members import ArchiveLimits
from spades_arena.hosting.toolchains.build import Build
from spades_arena.hosting.toolchains.store import remove, replacing, working_toolchains
from spades_arena.hosting.toolchains.uploads import read_upload
from spades_arena.sandbox.platforms import Platform
from spades_arena.sandbox.program import BuildLimits
from tests.toolchains import MAKE_THE_BOT, add_shell_toolchain, scripted, write_files, zipped

slow = pytest.mark.slow


@pytest.fixture
def build(tmp_path, sandbox):
    toolchain = add_shell_toolchain(tmp_path / "data" / "toolchains")

    def build(script, files=(), packed_mb=100, on_log=lambda _: None, **limits):
        sizes = ArchiveLimits(packed_mb=packed_mb)
        entries = list_entries(io.BytesIO(zipped(scripted(script) | dict(files))), "a.zip", sizes)
        source = read_upload(entries, Platform.here(), sizes, is_source=True).bundle
        job = Build(toolchain, BuildLimits(**limits), sizes, (tmp_path / "data",))
        return job.run(source, tmp_path / "built.zip", on_log)

    return build


def test_what_is_built_is_packed_as_on_a_laptop(build, tmp_path):
    manifest = 'build = ["sh", "build.sh"]\nrun = ["python", "built.py"]\ninclude = ["*.bin"]'
    result = build(f"{MAKE_THE_BOT}; echo 7 > made.bin; echo Done", {"bot.toml": manifest})
    assert (result.reason, result.log) == ("", "$ sh build.sh\nDone\n")
    assert zipfile.ZipFile(tmp_path / "built.zip").namelist() == [
        "bot.toml",
        "built.py",
        "made.bin",
    ]


@slow
def test_it_reaches_no_file_secret_or_listener_of_the_hosts(build, tmp_path, monkeypatch):
    canaries = {"data/arena.sqlite3": "rows", "data/files/upload": "code", "elsewhere": "key"}
    write_files(tmp_path, {name: f"canary-{text}\n" for name, text in canaries.items()})
    monkeypatch.setenv("DATABASE_URL", "canary-password")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        dial = f"import socket; socket.create_connection({listener.getsockname()}, 2)"
        script = "".join(f"cat '{tmp_path / name}' || true\n" for name in canaries)
        script += "cat /arena/toolchain/../../files/upload || true\nprintenv DATABASE_URL || true\n"
        script += f'python3 -c "{dial}" 2>/dev/null && echo canary-network\n'
        outside = subprocess.run(["sh", "-c", script], capture_output=True, text=True).stdout
        inside = build(script + MAKE_THE_BOT)
    assert outside.count("canary-") == 5
    assert inside.reason == ""
    assert "canary-" not in inside.log


@slow
def test_a_link_that_it_makes_brings_nothing_of_the_hosts_along(build, tmp_path):
    write_files(tmp_path, {"secret": "canary"})
    assert "points outside the bot" in build(f"{MAKE_THE_BOT}; ln -s {tmp_path}/secret a").reason


@slow
def test_nothing_that_it_writes_is_seen_by_the_next(build):
    places = "/tmp /tmp/home /dev/shm /bot /arena/toolchain /arena/tools/spades_arena /usr/lib"
    each = f"for place in {places}; do %s 2>/dev/null && echo $place; done; {MAKE_THE_BOT}"
    written = build(each % "(echo > $place/canary)").log.split()[3:]
    assert written == ["/tmp", "/tmp/home", "/dev/shm"]
    assert build(each % "test -e $place/canary").log.split()[3:] == []


@slow
@pytest.mark.parametrize(
    ("script", "limits", "reason"),
    [
        ("sleep 60", {"seconds": 2}, "was stopped after 2 seconds"),
        ("timeout 60 sh -c 'while :; do :; done'", {"seconds": 2}, "was stopped after 2 seconds"),
        ("head -c 30000000 /dev/zero > big", {"disk_mb": 20}, "more than the 20 MB of disk"),
        (
            "python -c 'import time; a = b\"x\" * 300_000_000; time.sleep(5)'",
            {"memory_mb": 128},
            "more than 128 MB of memory",
        ),
        ("head -c 2000000 /dev/urandom > big", {"packed_mb": 1}, "over the limit of 1 MB"),
    ],
)
def test_a_limit_is_named(build, script, limits, reason):
    assert reason in build(f"{script}\n{MAKE_THE_BOT}", **limits).reason


@slow
def test_its_processes_are_limited(build):
    result = build(f"for n in $(seq 60); do sleep 5 & done\n{MAKE_THE_BOT}", tasks=32)
    assert "fork" in result.log
    assert result.reason.startswith("The build failed")


@slow
def test_the_log_is_shown_as_it_grows_and_is_bounded(build):
    shown = []
    result = build(f"echo One; sleep 2; seq 100000; {MAKE_THE_BOT}", on_log=shown.append)
    assert "$ sh build.sh\nOne\n" in shown
    assert all(map(result.log.startswith, shown))
    assert result.log.endswith("\n100000\n")
    assert len(result.log) < 33_000


@slow
def test_a_name_in_the_wrong_letter_case_is_pointed_out(build):
    reason = build("cat Plain.txt").reason
    assert "asks for Plain.txt, but its file is plain.txt" in reason


def test_a_toolchain_that_fails_to_be_made_leaves_the_last_one(tmp_path):
    first = add_shell_toolchain(tmp_path)
    with pytest.raises(KeyboardInterrupt), replacing(tmp_path, "cpp"):
        raise KeyboardInterrupt
    assert working_toolchains(tmp_path) == {"cpp": first}
    second = add_shell_toolchain(tmp_path)
    assert first.folder.exists()
    add_shell_toolchain(tmp_path)
    assert (first.folder.exists(), second.folder.exists()) == (False, True)
    assert remove(tmp_path, "cpp")
    assert [path.name for path in tmp_path.iterdir()] == [".lock"]
