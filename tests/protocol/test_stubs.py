import subprocess
import sys

from tests.checkout import ROOT


def test_the_committed_stubs_are_those_of_the_proto(tmp_path):
    subprocess.run([sys.executable, ROOT / "scripts" / "stubs.py", tmp_path], check=True)
    written = sorted(path.relative_to(tmp_path) for path in tmp_path.rglob("*.py*"))
    assert len(written) == 4
    for path in written:
        committed = (ROOT / "protocol" / path).read_text()
        assert committed == (tmp_path / path).read_text(), "Run: python scripts/stubs.py"
