"""What git, Finder, Explorer and cloud drives do to a folder is named, and refuses no bot."""

import io
import tarfile

import pytest

from spades_arena.bots.archives.bundle import Bundle
from spades_arena.bots.archives.names import name_from
from spades_arena.bots.sources import Builder, open_bot
from spades_arena.errors import ArchiveError, UsageError
from tests.arena.bots.archives.parcels import (
    CLEAN,
    LIMITS,
    WORKERS,
    either_format,
    link,
    refusal,
    tar_of,
    under,
    write_files,
    zip_of,
)

BOT = {"bot.py": b"print(1)"}
LFS = b"version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n"
SHORTCUT = b"L\0\0\0\x01\x14\x02\0\0\0\0\0\xc0"
ENVIRONMENT = {"pyvenv.cfg": b"home = /usr/bin", "bin/python": link("/usr/bin/python3")}


def warnings_of(data):
    return Bundle.of_archive(io.BytesIO(data), "bot.zip", WORKERS, LIMITS).warnings()


@either_format
@pytest.mark.parametrize(
    ("files", "warning"),
    [
        ({"w.npz": LFS}, "w.npz is a Git LFS pointer"),
        ({"a.py": b"lib/a.py", "lib/a.py": b"x = 1"}, "a.py holds only the path 'lib/a.py'"),
        ({"data": b"../common/data"}, "git checked out as a text file"),
        ({".gitmodules": b'[submodule "x"]\n\tpath = lib/x\n'}, "lib/x is a git submodule"),
        ({"data/.w.npz.icloud": b"bplist00"}, "iCloud's placeholder for w.npz"),
        ({"w.npz_Error.txt": b"This file cannot be downloaded."}, "OneDrive's note"),
        ({"w.npz": b""}, "w.npz is empty"),
        ({"w.npz": b"book\0\0\0\0mark\0\0\0\0"}, "w.npz is a macOS alias"),
        ({"w.npz - Shortcut.lnk": SHORTCUT}, "is a Windows shortcut"),
        ({"bot.toml.txt": b'name = "finesse"'}, "bot.toml.txt is not read"),
        ({"bot (1).py": b"print(2)"}, "bot (1).py is named like a copy, and is not used as bot.py"),
        ({"bot copy.toml": b""}, "rename it bot.toml"),
        ({"pyvenv.cfg": b"", "Scripts/python.exe": b"MZ"}, "itself a virtual environment"),
        ({"bot.toml": b'name = "my bot"'}, "a server will refuse the name 'my bot'"),
    ],
)
def test_a_bot_is_accepted_with_a_warning(pack, files, warning):
    (given,) = warnings_of(pack(BOT | files))
    assert warning in given


@pytest.mark.parametrize(
    "files",
    [
        CLEAN,
        {"bot (1).py": b"print(1)"},
        BOT | {"data.zip": zip_of(BOT), "lib/__init__.py": b"", "latest": b"w.npz", "w.npz": b"PK"},
        BOT | {".gitmodules": b"path = lib\n", "lib/a.py": b"", "веса.json": b"{}"},
    ],
)
def test_ordinary_files_get_no_warning(files):
    assert warnings_of(zip_of(files)) == ()


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"mybot.zip": zip_of(BOT)}, "mybot.zip is an archive"),
        ({"bot.py.txt": b"print(1)"}, "bot.py.txt is not read"),
        ({"bot (1).py": b"1", "cards.py": b"2"}, "bot (1).py is named like a copy"),
        ({".bot.py.icloud": b"bplist00"}, ".bot.py.icloud is iCloud's placeholder"),
        ({"bot.toml": b'run = ["./bot"]', "bot": LFS}, "bot is a Git LFS pointer"),
        (BOT | ENVIRONMENT, "The bot's folder is itself a virtual environment"),
        (under("mybot/", BOT | ENVIRONMENT), "The bot's folder is itself a virtual environment"),
    ],
)
def test_a_refusal_opens_with_the_true_cause(files, cause):
    assert refusal(zip_of(files)).startswith(cause)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("bot.zip", LFS, "Git LFS pointer"),
        ("mybot.lnk", SHORTCUT, "Windows shortcut"),
        ("bot.py.txt", b"print(1)", "named bot.py."),
    ],
)
def test_an_upload_that_is_itself_a_stand_in_is_named(name, content, cause):
    assert cause in refusal(content, name)


def test_names_in_a_code_page_are_pointed_out_unless_only_a_wrapping_folder_has_one():
    def in_cp866(files):
        return zip_of(files).replace(b"QQQQ", "веса".encode("cp866"))

    assert "not in UTF-8" in warnings_of(in_cp866(BOT | {"QQQQ.json": b"{}"}))[0]
    old_tar = tar_of(BOT | {"веса.json": b"{}"}, encoding="cp866", format=tarfile.GNU_FORMAT)
    assert "not in UTF-8" in warnings_of(old_tar)[0]
    assert warnings_of(in_cp866(under("QQQQ/", BOT))) == ()


def test_include_keeps_a_manifest_in_any_case_and_the_placeholder_of_what_it_names(tmp_path):
    manifest = b'run = ["python", "main.py"]\ninclude = ["*.py", "w.npz"]'
    files = {"Bot.toml": manifest, "main.py": b"", "util.py": b"", ".w.npz.icloud": b"bplist00"}
    with open_bot(str(write_files(tmp_path, files)), WORKERS, Builder()) as bundle:
        assert (bundle.command, set(bundle.files)) == (("python", "main.py"), set(files))


def test_an_include_pattern_in_the_wrong_case_is_shown_the_file(tmp_path):
    write_files(tmp_path, BOT | {"bot.toml": b'include = ["data/*"]', "Data/w.npz": b"PK"})
    with (
        pytest.raises(ArchiveError, match=r"Did you mean 'Data/w\.npz'"),
        open_bot(str(tmp_path), WORKERS, Builder()),
    ):
        pass


@pytest.mark.parametrize("label", ["первый", "игрок-2", "黑桃", "bot♠", "---", "x" * 41])
def test_a_folder_whose_name_would_lose_letters_is_asked_for_one(label):
    with pytest.raises(UsageError, match=r"The bot needs a name.*--name"):
        name_from(label)


def test_a_folders_name_may_lose_its_accents_and_punctuation():
    assert name_from("Zoë's bot (1)") == "Zoe-s-bot"
