"""The tutorial's own commands, run by an author who has only the server's wheel."""

import os
import re
import subprocess
from collections import defaultdict
from contextlib import nullcontext

import httpx
import pytest

from tests.checkout import ROOT
from tests.end_to_end.installs import installed

PLACES = (
    "        return max(1, high_cards + max(0, spades - 3))\n",
    "        if not view.trick.cards:\n",
)


@pytest.mark.full
def test_the_tutorial(server, tmp_path):
    page = httpx.get(f"{server.url}/start/", trust_env=False).text
    wheel = re.search(r"pip install (\S+\.whl)", page)[1]
    commands = installed(tmp_path / "venv", wheel, borrow_dependencies=True)
    env = os.environ | server.as_user(server.add_user("pupil"))
    env["PATH"] = f"{commands}:{env['PATH']}"
    said, places = defaultdict(str), iter(PLACES)

    def shell(line):
        done = subprocess.run(
            line, shell=True, cwd=tmp_path, env=env, capture_output=True, text=True
        )
        is_done = done.returncode == 0 or "Passed 0 of 5" in done.stdout
        assert is_done or "No finished match fits yet" in done.stderr, done.stdout + done.stderr
        said[" ".join(line.split()[:2])] += done.stdout
        return is_done

    text = (ROOT / "docs/tutorial.md").read_text()
    for language, block in re.findall(r"```(\w+)\n(.*?)```", text, re.S):
        if language == "python":
            bot, before = tmp_path / "mybot/bot.py", next(places)
            assert f"`{before.strip()}`" in text
            assert before in bot.read_text()
            bot.write_text(bot.read_text().replace(before, block + before))
        for line in block.splitlines() if language == "sh" else ():
            with server.ladder_playing() if "download" in line else nullcontext():
                server.wait_for(line, lambda line=line: shell(line))

    assert "pupil/mybot@1" in said["arena standings"]
    assert "Verdict:  stronger" in said["arena compare"]
    assert re.search("Over par\npassing up a nil", said["arena replay"])
    assert re.findall(r"Passed (\d) of 5", said["arena test"]) == ["0", "5"]
    assert "In all they gain" in said["arena debug"]
    assert (tmp_path / "latest.html").stat().st_size > 10_000
    assert shell("arena submit old --name mybot")
    assert shell("arena activate mybot@1")
    assert shell("arena retire mybot")
