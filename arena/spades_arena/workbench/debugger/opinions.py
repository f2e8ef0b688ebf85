"""A house bot as a second opinion: each answer of its is shown with its reason."""

from collections.abc import Sequence
from dataclasses import replace

from spades_arena.bots.house.catalogue import house_bot
from spades_arena.sandbox.program import Program
from spades_protocol import View

from .answers import Reasked


def with_reason(reasked: Reasked, programs: Sequence[Program]) -> Reasked:
    """`programs` are the team's two. Any other bot's answer is left as it is."""
    question, move = reasked.question, reasked.new.move
    bot = house_bot(programs[question.position.turn // 2].label) if programs else None
    if bot is None or move is None:
        return reasked
    from spades_arena.bots.house.reasons import reason

    view = View.of(question.position.view(), game_number=question.game, seed=question.seed)
    return replace(reasked, new=replace(reasked.new, note=reason(bot.name, view, move)))
