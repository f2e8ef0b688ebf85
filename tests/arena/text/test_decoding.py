import codecs
import os
from unittest import mock

import pytest

from spades_arena.data_folder import load_settings
from spades_arena.errors import ArenaError, UsageError
from spades_arena.text.decoding import decoded

TEXT = "Name\r\nZoë\rAl\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_mark_says_the_encoding(encoding):
    assert decoded("list.csv", f"\ufeff{TEXT}".encode(encoding)) == "Name\nZoë\nAl\n"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (TEXT.encode("cp1252"), ", line 2: this is not UTF-8"),
        (codecs.BOM_UTF16_LE + b"odd", ", line 1: this is not UTF-16"),
        ("Name".encode("utf-16-le"), ", line 1: a zero byte"),
        (TEXT.encode("utf-32"), ", line 1: a zero byte"),
    ],
)
def test_anything_else_is_refused_with_the_file_and_the_cause(data, cause):
    with pytest.raises(ArenaError, match=rf"^list\.csv{cause}"):
        decoded("list.csv", data)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_settings_are_read_as_written_and_the_environment_wins(tmp_path, encoding):
    (tmp_path / "arena.env").write_text("A=é#${B}\r\nB=file\r\nC='x #y' # z", encoding=encoding)
    with mock.patch.dict(os.environ, {"B": "own"}, clear=True):
        load_settings(tmp_path)
        assert [os.environ[name] for name in "ABC"] == ["é#${B}", "own", "x #y"]


def test_settings_in_another_encoding_are_refused(tmp_path):
    (tmp_path / "arena.env").write_text("A=é\n", encoding="cp1252")
    with pytest.raises(UsageError, match=r"arena\.env, line 1: this is not UTF-8"):
        load_settings(tmp_path)
