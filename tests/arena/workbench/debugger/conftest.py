import pytest

from spades_arena import play
from spades_arena.bots.house.players.random import RandomBot
from spades_engine import Rules
from tests.arena.workbench.debugger.cast import REMEMBERS
from tests.commands import write_bot


@pytest.fixture(scope="session")
def recorded(tmp_path_factory):
    """A bot, and a replay in which it is team b."""
    folder = tmp_path_factory.mktemp("recorded")
    bot, replay = write_bot(folder / "elephant", REMEMBERS), folder / "match.json"
    rules = Rules(max_hands=3, blind_nil=True, losing_score=None)
    result = play(RandomBot, bot, pairs=3, tables=2, rules=rules, seed="debug", out=replay)
    assert not result.faults("b")
    return replay, bot, result
