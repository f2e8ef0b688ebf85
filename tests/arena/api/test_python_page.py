import re
import subprocess
import sys
from importlib import import_module

import pytest

from tests.checkout import ROOT

PAGE = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["spades_engine", "spades_protocol", "spades_arena"])
def test_the_page_lists_exactly_the_public_names(name):
    section = PAGE.split(f"### `{name}`\n")[1].split("\n#")[0]
    first_cells = re.findall(r"^\|(.*?)\|", section, re.MULTILINE)
    listed = re.findall(r"`(\w+)`", " ".join(first_cells))
    package = import_module(name)
    assert sorted(listed) == sorted(package.__all__)
    assert all(hasattr(package, each) for each in listed)


@pytest.mark.full
def test_the_examples_run_as_one_script(tmp_path):
    script = "\n".join(re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL))
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    assert b" hands of house/textbook@1" in done.stdout
