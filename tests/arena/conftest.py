import pytest

from spades_arena.bots.house.catalogue import house_bot
from spades_arena.bots.sources import UnpackedBots
from spades_arena.playing.matches import stray_variables
from spades_arena.playing.referee.in_process import InProcessBot


@pytest.fixture
def house_in_process(monkeypatch):
    """For a command in which house bots only fill seats. They play the same games either way."""
    unpack = UnpackedBots.program

    def program(unpacked, name):
        if (bot := house_bot(name)) is None:
            return unpack(unpacked, name)
        return InProcessBot(bot.label, bot.load())

    monkeypatch.setattr(UnpackedBots, "program", program)
    # They have no folder to search.
    monkeypatch.setattr(stray_variables, "stray_variables", lambda bot: [])
