"""Requirements travel as wheels for the workers. Real pip fetches them, from a folder made here."""

from dataclasses import replace
from importlib import metadata

import pytest

from spades_arena.archives.sources import Builder, open_bot
from spades_arena.errors import ArchiveError
from tests.arena.archives.parcels import (
    WORKERS,
    opened,
    refusal,
    tar_of,
    unpacked,
    write_files,
    zip_of,
)
from tests.commands import arena, arena_json, write_bot


@pytest.fixture
def index(tmp_path, monkeypatch):
    folder = tmp_path / "index"
    folder.mkdir()
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(folder))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return folder


def add_wheel(index, name, tag, needs=()):
    about = f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n"
    files = {
        f"{name}.py": tag,
        f"{name}-1.0.dist-info/METADATA": about + "".join(f"Requires-Dist: {n}\n" for n in needs),
        f"{name}-1.0.dist-info/WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: {tag}\n",
        f"{name}-1.0.dist-info/RECORD": "",
    }
    (index / f"{name}-1.0-{tag}.whl").write_bytes(zip_of(files))


def needing(*requirements):
    return {"bot.py": b"", "bot.toml": f"requirements = {list(requirements)}".encode()}


def packed(folder, platform=WORKERS):
    with open_bot(str(folder), platform, Builder()) as bundle:
        return unpacked(bundle).files


@pytest.mark.full
def test_a_compiled_wheel_is_packed_and_loads_in_the_sandbox(sandbox, index, tmp_path):
    installed = metadata.distribution("psutil")
    files = {str(f): f.read_binary() for f in installed.files if f.suffix != ".pyc"}
    assert any(name.endswith(".so") for name in files)
    tag = installed.read_text("WHEEL").partition("Tag: ")[2].split()[0]
    (index / f"psutil-{installed.version}-{tag}.whl").write_bytes(zip_of(files))

    bot = write_bot(tmp_path / "bot", before="import psutil; assert psutil.Process().nice() >= 0")
    verdict = arena_json("check", bot, "--sandbox", status=1)
    assert "No module named 'psutil'" in verdict["reason"]

    (bot / "bot.toml").write_text('requirements = ["psutil"]')
    arena("pack", bot, cwd=tmp_path)
    assert arena_json("check", tmp_path / "bot.zip", "--sandbox")["warnings"] == []


def test_wheels_are_chosen_for_the_workers_and_fetched_once(index, tmp_path):
    wanted = "cp313-cp313-manylinux_2_28_aarch64"
    for tag in (
        wanted,
        "cp313-cp313-manylinux_2_39_aarch64",
        "cp313-cp313-manylinux_2_28_x86_64",
        "cp311-cp311-manylinux_2_28_aarch64",
        "cp313-cp313-macosx_11_0_arm64",
    ):
        add_wheel(index, "fast", tag, needs=["small"])
    add_wheel(index, "small", "py3-none-manylinux_2_5_aarch64")
    folder = write_files(tmp_path / "bot", needing("fast"))
    workers = replace(WORKERS, name="linux-aarch64", python="3.13")

    files = packed(folder, workers)
    assert files["_packages/fast.py"] == wanted.encode()
    assert "_packages/small.py" in files
    index.rename(tmp_path / "gone")
    assert packed(folder, workers) == files


def test_a_source_distribution_is_never_built(index, tmp_path):
    setup = f"open({str(tmp_path / 'canary')!r}, 'w')".encode()
    (index / "slow-1.0.tar.gz").write_bytes(tar_of({"slow-1.0/setup.py": setup}))
    with pytest.raises(ArchiveError, match="Could not fetch slow as wheels for linux-x86_64"):
        packed(write_files(tmp_path / "bot", needing("slow")))
    assert not (tmp_path / "canary").exists()


def test_what_the_workers_have_or_do_not_need_stays_behind(index, tmp_path):
    files = needing("NumPy", "spades-arena", 'colorama; sys_platform == "win32"')
    assert packed(write_files(tmp_path / "bot", files)) == files
    assert opened(zip_of(files)).files == files


def test_a_server_fetches_nothing():
    message = refusal(zip_of(needing("scipy")))
    assert message.startswith("The bot requires scipy, which the archive does not hold. Run `arena")
