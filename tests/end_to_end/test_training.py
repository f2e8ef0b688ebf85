import os
import re
import sys

import pytest

from tests.end_to_end.installs import run


@pytest.mark.full
@pytest.mark.timeout(1800)
def test_the_example_trains_a_bot_that_beats_novice_and_submits_it(server, tmp_path):
    env = os.environ | server.as_user(server.add_user("learner"))
    said = run(
        sys.executable, "-m", "spades_arena.rl.train_policy", "learnt", cwd=tmp_path, env=env
    )
    print(said)
    wins, losses = map(int, re.search(r"learnt +(\d+) - (\d+) +house/novice", said).groups())
    assert wins > 1.35 * losses  # Of 200 games, that is two standard errors above even.
    assert "learner/learnt@1 was accepted" in said
    run(sys.executable, "-m", "spades_arena", "retire", "learnt", env=env)
