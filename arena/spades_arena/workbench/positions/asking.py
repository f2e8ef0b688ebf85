"""Putting positions to a bot. Each is a game of its own, of which the bot has seen nothing."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from typing import Final
from zlib import crc32

from spades_arena.bots.house.catalogue import HouseBot
from spades_arena.playing.referee.in_process import InProcessPlayer
from spades_arena.playing.referee.player import Player, ProcessFaultError
from spades_arena.playing.referee.referee import welcome
from spades_arena.playing.referee.seated_player import SeatedPlayer
from spades_arena.playing.referee.settings import Clock, MatchSettings
from spades_arena.sandbox.interrupts import interrupts_held
from spades_arena.sandbox.program import Limits
from spades_engine import Hand, Rules, Seat, format_position
from spades_protocol import View

from ..debugger.answers import Answer, Question

_MOST_LOSSES: Final = 3
"""A bot that crashes or hangs so often is not started again."""


def answers_to(
    hands: Sequence[Hand], start: Callable[[Seat], Player], clock: Clock, memory_mb: int
) -> list[Answer]:
    """A process holds one seat under one set of rules, so there is one for each such pair."""
    waiting: dict[tuple[Rules, Seat], list[Question]] = defaultdict(list)
    for number, hand in enumerate(hands, 1):
        question = Question(number, hand, seed_for(hand), Answer(), wanted=True)
        waiting[hand.rules, hand.turn].append(question)
    answers: dict[int, Answer] = {}
    losses = 0
    for (rules, seat), questions in waiting.items():
        greeting = welcome(MatchSettings(1, rules, "", 1, clock), seat, memory_mb)
        while questions and losses < _MOST_LOSSES:
            with ExitStack() as stack:
                with interrupts_held():
                    player = stack.enter_context(closing(start(seat)))
                try:
                    for question, answer in _asked(SeatedPlayer(player, greeting), questions):
                        answers[question.game] = answer
                    player.dismiss()
                except ProcessFaultError as fault:
                    stack.pop_all()
                    lost = next(each for each in questions if each.game not in answers)
                    text = fault.with_output(player.close())
                    answers[lost.game], losses = Answer(fault=fault.kind, error=text), losses + 1
            questions = [each for each in questions if each.game not in answers]
    unasked = Answer(error=f"Not asked, since the bot had been lost {_MOST_LOSSES} times.")
    return [answers.get(number, unasked) for number in range(1, len(hands) + 1)]


def house_answers(bot: HouseBot, hands: Sequence[Hand]) -> list[Answer]:
    """A house bot is the arena's own code, so it needs no process."""
    return answers_to(hands, lambda _: InProcessPlayer(bot.load()), Clock(), Limits().memory_mb)


def house_opinion(bot: HouseBot, hand: Hand) -> Answer:
    """With its reason as the note."""
    from spades_arena.bots.house.reasons import reason

    view = View.of(hand.view(), seed=seed_for(hand))
    move = hand.copy()
    move.move(bot.load()().decide(view))
    chosen = move.history[-1]
    return Answer(chosen, reason(bot.name, View.of(view, seed=view.seed), chosen))


def seed_for(hand: Hand) -> int:
    """The same wherever the position is asked, so that a bot's answer is too."""
    return crc32(format_position(hand.view()).encode())


def _asked(
    seated: SeatedPlayer, questions: Sequence[Question]
) -> Iterator[tuple[Question, Answer]]:
    for question in questions:
        reply, _ = seated.ask([question])
        yield question, question.checked(reply.answers[0])
