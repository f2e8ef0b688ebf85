"""Which uploads are source, and what of them is sent."""

from dataclasses import replace

import pytest

from spades_arena.bots.archives.members import ArchiveLimits, File
from spades_arena.bots.sources import Builder
from spades_arena.bots.starters.files import starter_files
from spades_arena.errors import ArchiveError
from spades_arena.hosting.toolchains.languages import LANGUAGES
from spades_arena.hosting.toolchains.uploads import open_source, read_upload
from spades_arena.sandbox.platforms import RUNTIMES, Platform
from tests.toolchains import write_files

SERVER = replace(Platform.here(), name="linux-x86_64", runtimes=frozenset(RUNTIMES))
FOR_LINUX = b"\x7fELF" + bytes(14) + b"\x3e\x00"
FOR_A_MAC = b"\xcf\xfa\xed\xfe" + bytes(16)


def read(files, is_source=None):
    entries = ((path, File.of(content)) for path, content in files.items())
    return read_upload(entries, SERVER, ArchiveLimits(), is_source=is_source)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_starter_is_source_in_its_own_language(language):
    assert read(starter_files(language)).language == language


def test_python_is_never_source():
    assert read(starter_files("python"), is_source=True).language == ""


@pytest.mark.parametrize(
    ("language", "product"),
    [
        ("go", "bin/linux-x86_64/bot"),
        ("java", "target/bot.jar"),
        ("javascript", "node_modules/a/index.js"),
    ],
)
def test_an_upload_that_can_run_is_not_built(language, product):
    assert read(starter_files(language) | {product: FOR_LINUX}).language == ""


def test_asked_for_a_build_it_drops_what_an_earlier_build_left():
    left = {"bin/linux-x86_64/bot": FOR_LINUX, "bin/bot": FOR_A_MAC, "obj/a.d": b"", "src/a.o": b""}
    files = starter_files("cpp") | {"bin/start.sh": b"#!/bin/sh"}
    assert read(files | left, is_source=True).bundle.files.keys() == files.keys()


def test_a_program_for_the_authors_laptop_is_built_again():
    files = {"bot.toml": b'build = ["make"]\nrun = ["./bot"]', "bot.c": b"", "bot": FOR_A_MAC}
    upload = read(files)
    assert (upload.language, set(upload.bundle.files)) == ("cpp", {"bot.toml", "bot.c"})
    assert "is a program for macos" in upload.why_not_ready
    with pytest.raises(ArchiveError, match="is a program for macos"):
        read(files, is_source=False)


def test_a_build_that_no_server_can_run_is_refused_by_name():
    with pytest.raises(ArchiveError, match="cannot build with 'stack'"):
        read({"bot.toml": b'build = ["stack", "build"]\nrun = ["./bot"]', "Main.hs": b""})


def test_a_folder_is_sent_without_what_git_ignores_unless_the_bot_needs_it(tmp_path):
    own = {
        "bot.toml": 'build = ["go", "build"]\nrun = ["./bot"]\ninclude = ["data/*.bin", "made/*"]',
        ".gitignore": "\ufeff/data/\r\n/vendor/\r\n*.log\r\n",
        "main.go": "",
        "data/weights.bin": "",
        "vendor/a/a.go": "",
    }
    write_files(tmp_path, own | {"data/games.csv": "", "deep/run.log": "", ".env": ""})
    with open_source(str(tmp_path), SERVER, Builder()) as upload:
        assert (upload.language, upload.bundle.files.keys()) == ("go", own.keys())
    few = Builder(limits=ArchiveLimits(files=2))
    with (
        pytest.raises(ArchiveError, match=r"in \.gitignore"),
        open_source(str(tmp_path), SERVER, few),
    ):
        pass


def test_cmakes_folders_are_dropped_whatever_their_names():
    files = starter_files("cpp") | {"CMakeLists.txt": b""}
    left = ["out/x/CMakeCache.txt", "out/x/spades.pb.cc", "CMakeCache.txt", "CMakeFiles/a.make"]
    assert read(files | dict.fromkeys(left, b"")).bundle.files.keys() == files.keys()


def test_libraries_arrive_as_they_were_sent(tmp_path):
    libraries = {
        "vendor/a/start.o": b"",
        "crates/b/.cargo-checksum.json": b"{}",
        "crates/b/start.o": b"",
        "crates/b/lib.rs": b"#![no_std]\r\n",
    }
    folder = read(starter_files("rust") | libraries).bundle.unpack(tmp_path / "bot", "").folder
    assert {name: (folder / name).read_bytes() for name in libraries} == libraries
