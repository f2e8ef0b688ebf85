"""Each line of "Get started", for a user with a new home folder and the system's own Python."""

import html
import os
import re
import sys
from pathlib import Path

import httpx
import pytest

from tests.end_to_end.installs import run
from tests.needs import require

pytestmark = pytest.mark.full


@pytest.mark.parametrize("tool", ["python3", "pipx", "uv"])
def test_an_install_line(server, tool, tmp_path):
    require(any(Path("/usr/lib").glob("python3*/EXTERNALLY-MANAGED")), "a Python that refuses pip")
    page = html.unescape(httpx.get(f"{server.url}/start/", trust_env=False).text)
    line = re.search(rf"<pre data-copy>({tool} .*?\.whl)</pre>", page)[1]
    (commands := tmp_path / ".local/bin").mkdir(parents=True)
    (commands / "uv").symlink_to(Path(sys.executable).with_name("uv"))
    env = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    env |= {"HOME": str(tmp_path), "PATH": f"{commands}:/usr/bin:/bin", "no_proxy": "127.0.0.1"}
    said = run("bash", "-ec", f"{line}\narena new bot\narena check bot", cwd=tmp_path, env=env)
    assert "Passed." in said
