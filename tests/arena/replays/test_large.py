import json
import os
import subprocess

import pytest

from tests.commands import ARENA, arena


@pytest.mark.full
def test_a_reformatted_replay_of_200_mib_opens_in_2_gb(tmp_path):
    file = tmp_path / "replay.json"
    arena("play", "house/textbook", "house/textbook", "--pairs=1", "--seed=1", "--out", file)
    document = json.loads(file.read_text())
    pair = json.dumps(document["games"], separators=(",", ":"))[1:-1]
    count = 200 * 2**20 // (len(pair) + 1)
    text = json.dumps(document | {"games": "GAMES", "pairs": count})
    file.write_text(text.replace('"GAMES"', f"[{','.join([pair] * count)}]"))
    show = ["prlimit", f"--as={2 * 10**9}", *ARENA, "replay", "show", file, f"--game={2 * count}"]
    env = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    done = subprocess.run(show, capture_output=True, text=True, env=env)
    assert (done.returncode, done.stderr) == (0, "")
    assert "Hand 1" in done.stdout
