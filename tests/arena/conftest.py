from importlib import import_module

import pytest

from spades_arena.archives.sources import UnpackedBots, house_bot
from spades_arena.matches import stray_variables
from spades_arena.referee.in_process import InProcessBot


@pytest.fixture
def house_in_process(monkeypatch):
    """For a command in which house bots only fill seats. They play the same games either way."""
    unpack = UnpackedBots.program

    def program(unpacked, name):
        if (bot := house_bot(name)) is None:
            return unpack(unpacked, name)
        module = import_module(f"spades_arena.house.players.{bot.name}")
        return InProcessBot(bot.label, getattr(module, bot.class_name))

    monkeypatch.setattr(UnpackedBots, "program", program)
    # They have no folder to search.
    monkeypatch.setattr(stray_variables, "stray_variables", lambda bot: [])
