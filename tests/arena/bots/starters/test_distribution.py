import re
import subprocess
import sys
import zipfile

import pytest

from spades_arena.bots.starters.catalogue import STARTERS
from spades_arena.bots.starters.files import starter_files
from tests.checkout import ROOT


@pytest.mark.full
def test_a_wheel_built_from_the_sdist_holds_every_file_of_every_starter(tmp_path):
    subprocess.run([sys.executable, "-m", "build", "--outdir", tmp_path, ROOT], check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        for language in STARTERS:
            for path, content in starter_files(language).items():
                place = f"spades_arena/bots/starters/{language}/{path}"
                if path.endswith(".proto"):
                    place = "spades_protocol/v1/spades.proto"
                assert wheel.read(place) == content


@pytest.mark.parametrize("name", STARTERS)
def test_no_address_overrides_the_authors_own_package_registry(name):
    files = starter_files(name)
    assert [path for path, content in files.items() if re.search(rb"https?://\w", content)] == []
