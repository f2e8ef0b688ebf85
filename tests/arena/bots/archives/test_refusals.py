"""Archives that cannot be used. The message has the cause and the fix."""

import gzip
import stat
import zipfile

import pytest

from tests.arena.bots.archives.parcels import (
    CLEAN,
    Special,
    either_format,
    hard_link,
    link,
    refusal,
    tar_of,
    zip_of,
)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"<!doctype html><title>Sign in</title>", "is not an archive"),
        (b"Rar!\x1a\x07\x00", "is a RAR archive"),
        (b"7z\xbc\xaf\x27\x1c", "is a 7-Zip archive"),
        (tar_of(CLEAN, "w:xz"), "is compressed with xz"),
        (tar_of(CLEAN, "w:bz2"), "is compressed with bzip2"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_kind_of_file_is_named(data, cause):
    assert refusal(data) == f"bot.zip {cause}. Send a zip, a tar.gz or one .py file."


@pytest.mark.parametrize("lines", [1, 1000])
def test_a_gzip_of_something_else_is_not_called_damaged(lines):
    assert refusal(gzip.compress(b"print(1)\n" * lines), "bot.py.gz") == (
        "bot.py.gz is compressed with gzip, but holds no tar. Send a zip, a tar.gz or one .py file."
    )


@either_format
def test_an_archive_cut_short_anywhere_is_refused(pack):
    data = pack(CLEAN)
    for length in range(4, len(data)):
        assert "cut short" in refusal(data[:length])


def test_a_tar_cut_between_two_files_is_not_taken_for_a_smaller_bot():
    assert "cut short" in refusal(gzip.compress(tar_of(CLEAN, "w")[:2048]))


def test_a_changed_byte_is_noticed():
    stored = zip_of(CLEAN, zipfile.ZIP_STORED)
    assert "damaged" in refusal(stored.replace(b"hello", b"jello"))
    stored = gzip.compress(tar_of(CLEAN, "w"), compresslevel=0)
    assert "damaged" in refusal(stored.replace(b"hello", b"jello"))


def test_an_encrypted_zip_is_refused():
    data = bytearray(zip_of(CLEAN))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    assert refusal(data) == "The zip is encrypted. Make it again without a password."


def test_an_unusual_compression_method_is_refused():
    assert "Make the zip with Deflate" in refusal(zip_of(CLEAN, zipfile.ZIP_LZMA))


@either_format
@pytest.mark.parametrize(
    "path", ["../x", "src/../../x", "..\\x", "/tmp/x", "\\tmp\\x", "C:\\x", "C:x", "src/C:x"]
)
def test_a_path_may_not_leave_the_archive(pack, path):
    message = refusal(pack(CLEAN | {path: b""}))
    assert f"{path!r} leads outside" in message
    assert "with relative paths" in message


@either_format
@pytest.mark.parametrize("target", ["../../canary", "/canary", "/", "..\\..\\canary", "C:\\canary"])
def test_a_link_may_not_leave_the_archive(pack, target):
    assert refusal(pack(CLEAN | {"src/out": link(target)})) == (
        f"The link 'src/out' points outside the bot, to {target!r}. "
        "Put the file itself in its place."
    )


@pytest.mark.parametrize("target", ["../canary", "/canary"])
def test_a_hard_link_may_not_leave_the_archive(target):
    assert "outside the bot" in refusal(tar_of(CLEAN | {"out": hard_link(target)}))


@either_format
@pytest.mark.parametrize("kind", [stat.S_IFCHR, stat.S_IFBLK, stat.S_IFIFO])
def test_a_device_is_refused(pack, kind):
    assert refusal(pack(CLEAN | {"disk": Special(kind)})).startswith("'disk' is a device")


@either_format
def test_a_name_cannot_be_both_a_file_and_a_folder(pack):
    assert "'src' is both a file and a folder" in refusal(pack(CLEAN | {"src": b""}))


@either_format
@pytest.mark.parametrize("path", ["x" * 256, "x/" * 65 + "x"], ids=["long", "deep"])
def test_a_path_that_no_disk_could_hold_is_refused(pack, path):
    assert "is too long" in refusal(pack(CLEAN | {path: b""}))
