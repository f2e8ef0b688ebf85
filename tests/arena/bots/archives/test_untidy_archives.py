"""Archives as people really make them. Each gives the same bot as a clean one."""

import codecs
import tarfile
import unicodedata
import zipfile

import pytest

from tests.arena.bots.archives.parcels import (
    CLEAN,
    FOLDER,
    either_format,
    elf,
    hard_link,
    link,
    opened,
    tar_of,
    under,
    zip_of,
)

UNTIDY = {
    "a wrapping folder": under("mybot/"),
    "two wrapping folders": under("Downloads/mybot-main/"),
    "a readme beside the wrapping folder": under("mybot/") | {"README.md": b"Hello"},
    "entries for folders": {"mybot/": FOLDER, "mybot/empty/": FOLDER} | under("mybot/"),
    "macOS's extras": under("mybot/")
    | {"__MACOSX/mybot/._bot.toml": b"x", ".DS_Store": b"x", "mybot/src/._main.py": b"x"},
    "Windows's extras": CLEAN | {"Thumbs.db": b"x", "data/desktop.ini": b"x"},
    "backslashes": {name.replace("/", "\\"): data for name, data in under("mybot/").items()},
    "./ prefixes": {"./": FOLDER} | under("./"),
    "spaces and accents": under("Zoë's bot (1)/"),
    "a repository": CLEAN | {".git/HEAD": b"x", "src/__pycache__/main.pyc": b"x"},
    "an environment": under("mybot/") | {"env/pyvenv.cfg": b"", "env/python": link("/bin/py")},
}


def test_a_clean_archive_gives_its_files_and_its_command():
    bot = opened(zip_of(CLEAN))
    assert (bot.command, bot.files) == (("python", "src/main.py"), CLEAN)


@either_format
@pytest.mark.parametrize("habit", UNTIDY)
def test_an_untidy_archive_is_the_same_bot(pack, habit):
    assert opened(pack(UNTIDY[habit])) == opened(zip_of(CLEAN))


@pytest.mark.parametrize("name", ["BOT.ZIP", "Bot.TAR.GZ", "bot.tgz", "bot", "misnamed.py"])
@either_format
def test_the_content_decides_the_format_and_not_the_name(pack, name):
    assert opened(pack(CLEAN), name).files == CLEAN


@pytest.mark.parametrize(
    "data",
    [
        zip_of(CLEAN, zipfile.ZIP_STORED),
        tar_of(CLEAN, "w"),
        tar_of(CLEAN, format=tarfile.GNU_FORMAT),
        tar_of(CLEAN, pax_headers={"comment": "a commit's hash, as git archive writes"}),
    ],
    ids=["stored", "unzipped by a browser", "gnu", "git"],
)
def test_other_archivers_dialects_are_read(data):
    assert opened(data).files == CLEAN


def test_the_hash_changes_with_any_name_or_byte():
    variants = [CLEAN, CLEAN | {"a": b""}, CLEAN | {"b": b""}, CLEAN | {"b": b" "}]
    assert len({opened(zip_of(files)).content_hash for files in variants}) == 4


@either_format
def test_a_program_that_lost_its_execute_bit_still_runs(pack):
    assert opened(pack({"bot.toml": b'run = ["bot"]', "bot": elf()})).command == ("./bot",)


@pytest.mark.parametrize("name", ["start.sh", "start"])
def test_a_script_from_windows_loses_its_line_ends_and_its_mark(name):
    script = codecs.BOM_UTF8 + b"#!/usr/bin/env bash\r\npython bot.py\r\n"
    bot = opened(zip_of({"bot.toml": f'run = ["./{name}"]\r\n'.encode(), name: script}))
    assert bot.command == ("bash", f"./{name}")
    assert bot.files[name] == b"#!/usr/bin/env bash\npython bot.py\n"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_manifest_may_start_with_a_byte_order_mark(encoding):
    manifest = CLEAN["bot.toml"].decode().encode(encoding)
    assert opened(zip_of(CLEAN | {"bot.toml": manifest})).command == ("python", "src/main.py")


@either_format
def test_an_accent_is_one_letter_however_macos_spelt_it(pack):
    name = unicodedata.normalize("NFD", "mon café.py")
    bot = opened(pack({"bot.toml": 'run = ["python", "mon café.py"]'.encode(), name: b""}))
    assert bot.command[1] == "mon café.py"
    assert "mon café.py" in bot.files


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_a_zip_need_not_say_how_its_names_are_encoded(encoding):
    name = "café.py".encode(encoding)
    stand_in = "x" * len(name)
    data = zip_of({stand_in: b""}).replace(stand_in.encode(), name)
    assert list(opened(data).files) == ["café.py"]


@pytest.mark.parametrize(
    ("name", "script"),
    [
        ("bot.py", "bot.py"),
        ("My Bot (2).PY", "My Bot (2).py"),
        ("-c.py", "-c.py"),
        ("C:\\Users\\zoë\\zoë.py", "zoë.py"),
        ("random.py", "bot.py"),
        ("grpc.py", "bot.py"),
        ("._hidden.py", "bot.py"),
        ("x" * 300 + ".py", "bot.py"),
    ],
)
def test_a_lone_script_may_have_any_name(name, script):
    bot = opened(b"print(1)", name)
    assert (bot.command, bot.files) == (("python", f"./{script}"), {script: b"print(1)"})


@either_format
def test_a_link_inside_the_bot_becomes_a_copy(pack):
    links = {"src/data": link("../data"), "alias": link("src/data/weights.bin"), "gone": link("no")}
    weights = CLEAN["data/weights.bin"]
    assert opened(pack(CLEAN | links)).files == CLEAN | {
        "src/data/weights.bin": weights,
        "alias": weights,
    }


def test_a_hard_link_becomes_a_copy():
    files = opened(tar_of(CLEAN | {"data/twin.py": hard_link("./src/main.py")})).files
    assert files["data/twin.py"] == CLEAN["src/main.py"]


@either_format
def test_links_in_a_circle_are_dropped(pack):
    circles = {"a": link("b"), "b": link("a"), "src/here": link("."), "src/top": link("..")}
    assert opened(pack(CLEAN | circles)).files == CLEAN
