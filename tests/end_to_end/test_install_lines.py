"""Each line of "Get started", for a user with a new home folder and the system's own Python."""

import html
import os
import re
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.checkout import ROOT
from tests.end_to_end.installs import built_wheel, run
from tests.needs import require

pytestmark = pytest.mark.full

SHORT = "--set max_hands=2"
AUTHORS_COMMANDS = f"""
arena --version
arena play bot house/champion --pairs 1 {SHORT} --out match.json.gz
arena pack bot
arena compare bot house/novice --max-pairs 2 {SHORT}
arena tournament bot house/novice house/random house/textbook --format swiss --pairs 1 {SHORT}
arena debug match.json.gz bot --game 1 --hand 1 --trick 0 --seat N
arena replay analyse match.json.gz
arena doctor
arena bench --quick engine ladder rl
arena submit bot
arena retire bot
"""


@pytest.fixture
def line_of(server):
    page = html.unescape(httpx.get(f"{server.url}/start/", trust_env=False).text)
    return lambda tool: re.search(rf"<pre data-copy>({tool} .*?)</pre>", page)[1]


@pytest.fixture
def shell(tmp_path):
    require(any(Path("/usr/lib").glob("python3*/EXTERNALLY-MANAGED")), "a Python that refuses pip")
    (commands := tmp_path / ".local/bin").mkdir(parents=True)
    (commands / "uv").symlink_to(Path(sys.executable).with_name("uv"))
    env = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    path = f"{tmp_path}/arena-env/bin:{commands}:/usr/bin:/bin"
    env |= {"HOME": str(tmp_path), "PATH": path, "no_proxy": "127.0.0.1"}
    return lambda lines, **more: run("bash", "-ec", lines, cwd=tmp_path, env=env | more)


@pytest.mark.parametrize("tool", ["pipx", "uv"])
def test_a_tools_line_replaces_a_whole_install(line_of, shell, tool, tmp_path):
    shell(re.sub(r"http\S+", str(built_wheel(tmp_path)), line_of(tool)))
    assert "Passed." in shell(f"{line_of(tool)}\narena new bot\narena check bot")
    assert "authors' kit" in shell("! arena admin help 2>&1")


def test_the_first_line_serves_an_author_and_a_host_can_install_over_it(
    server, line_of, shell, tmp_path
):
    assert "Passed." in shell(f"{line_of('python3')}\narena new bot\narena check bot")
    assert not re.search("django|celery|gunicorn|redis", shell("pip freeze"), re.I)
    assert "was accepted" in shell(AUTHORS_COMMANDS, **server.as_user(server.add_user("kit")))

    for command in ("serve", "worker", "admin help", "doctor --print-setup systemd"):
        words = [tmp_path / "arena-env/bin/arena", *command.split(), "--data", tmp_path / "data"]
        done = subprocess.run(words, capture_output=True, text=True)
        assert (done.returncode, "`make serve`" in " ".join(done.stderr.split())) == (2, True)
    assert not (tmp_path / "data").exists()

    learn = "python -c 'from spades_arena.rl import env; print(env().possible_agents)'"
    assert shell(f"{line_of('pip')}\n{learn}").endswith("]\n")
    assert "adduser" in shell(f"pip install git+file://{ROOT}\narena admin --data data help")
