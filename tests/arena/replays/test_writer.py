import gzip
import json

import pytest

from spades_arena.errors import HostError
from spades_arena.output_files import save
from spades_arena.replays.writer import with_private
from tests.arena.replays.stored import STORED, document


@pytest.mark.parametrize(("name", "unpack"), [("m.json", bytes), ("m.JSON.GZ", gzip.decompress)])
def test_the_name_decides_whether_it_is_gzipped(tmp_path, name, unpack):
    save(tmp_path / name, [b"one ", b"two"])
    assert unpack((tmp_path / name).read_bytes()) == b"one two"


def test_a_write_that_fails_leaves_the_older_file_whole_and_nothing_else(tmp_path):
    def chunks():
        yield b"new"
        raise OSError(28, "No space left on device")

    path = tmp_path / "match.json"
    path.write_text("old")
    with pytest.raises(HostError, match=r"Could not write .*No space left"):
        save(path, chunks())
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_a_failure_to_read_what_is_being_written_names_that_file(tmp_path):
    with pytest.raises(HostError, match=r"No such file or directory \(.*source\)"):
        save(tmp_path / "page", (path.read_bytes() for path in [tmp_path / "source"]))


def test_a_link_is_written_through(tmp_path):
    (tmp_path / "real").write_text("old")
    (tmp_path / "link").symlink_to("real")
    save(tmp_path / "link", [b"new"])
    assert (tmp_path / "real").read_text() == "new"


def test_private_text_can_be_exchanged_without_touching_the_games(tmp_path):
    save(tmp_path / "match.gz", [STORED.read_bytes()])
    text = {"b": {"logs": [{"seat": "N", "text": '\n],"private":{}}\n'}]}}
    with (tmp_path / "match.gz").open("rb") as file:
        match = json.loads(b"".join(with_private(file, text)))
    assert match == document() | {"private": {"a": {}, **text}}
