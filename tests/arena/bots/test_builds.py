"""A folder's `build`, which runs only with approval and only when something changed."""

import json
import sys

import pytest

from spades_arena.bots.sources import Builder, open_bot
from spades_arena.errors import ArchiveError
from tests.arena.bots.archives.parcels import WORKERS, opened, unpacked, write_files, zip_of
from tests.commands import arena

COPY = "import shutil; shutil.copy('source.txt', 'bot.py')"


def project(script=COPY, command=None):
    manifest = f"build = {json.dumps(command or [sys.executable, '-c', script])}"
    return {"bot.toml": manifest.encode(), "source.txt": b"one"}


def build(folder, approve=True):
    """The bot's script, and how many builds that took."""
    said = []
    with open_bot(str(folder), WORKERS, Builder(lambda *_: approve, said.append)) as bundle:
        return unpacked(bundle).files["bot.py"], len(said)


def test_a_build_runs_again_only_when_a_source_or_a_product_changed(tmp_path):
    write_files(tmp_path, project())
    assert build(tmp_path) == (b"one", 1)
    assert build(tmp_path, approve=False) == (b"one", 0)
    (tmp_path / "source.txt").write_text("three")
    assert build(tmp_path, approve=False) == (b"three", 1)
    (tmp_path / "bot.py").unlink()
    assert build(tmp_path, approve=False) == (b"three", 1)


def test_a_build_needs_approval(tmp_path):
    folder = write_files(tmp_path / "bot", project())
    assert "pass --build once" in arena("pack", folder, cwd=tmp_path, status=1).stderr
    assert not (folder / "bot.py").exists()
    arena("pack", folder, "--build", cwd=tmp_path)
    assert (folder / "bot.py").exists()


def test_an_archive_is_never_built(tmp_path):
    files = project(f"open({str(tmp_path / 'canary')!r}, 'w')") | {"bot.py": b""}
    assert opened(zip_of(files)).files == files
    (tmp_path / "bot.zip").write_bytes(zip_of(files))
    arena("pack", tmp_path / "bot.zip", "--build", "--out", tmp_path / "out.zip")
    assert not (tmp_path / "canary").exists()


def test_a_failed_build_shows_the_compilers_output_each_time(tmp_path):
    write_files(tmp_path, project("import sys; print('main.c:' + str(3), flush=True); sys.exit(2)"))
    for _ in range(2):
        with pytest.raises(ArchiveError, match=r"failed with status 2: .*\nmain\.c:3$"):
            build(tmp_path)


@pytest.mark.parametrize(
    ("program", "cause"),
    [
        ("no-such-compiler", "needs no-such-compiler, which is not installed"),
        ("./missing.sh", r"could not start \./missing\.sh: No such file"),
        ("./source.txt", r"could not start \./source\.txt: Permission denied"),
    ],
)
def test_a_build_that_cannot_start_says_why(tmp_path, program, cause):
    with pytest.raises(ArchiveError, match=cause):
        build(write_files(tmp_path, project(command=[program])))
