"""Answering the referee's requests with instances of a `Bot`. It knows nothing of the stream."""

import sys
from collections.abc import Callable

from spades_engine import Seat

from . import wire
from .answers import describe, set_move
from .bot import Bot
from .notes import NoteTaker
from .v1 import spades_pb2 as pb
from .view import View


def hello_for(factory: Callable[[], Bot]) -> pb.Hello:
    """Finished games are always wanted, since they say when an instance can go."""
    return pb.Hello(
        protocol_version=wire.PROTOCOL_VERSION,
        report_hands=getattr(factory, "hand_finished", None) is not Bot.hand_finished,
        report_games=True,
    )


def _takes_whole_list(bot: Bot) -> bool:
    return getattr(bot.decide_all, "__func__", None) is not vars(Bot)["decide_all"].__func__


class Responder:
    def __init__(self, factory: Callable[[], Bot], welcome: pb.Welcome, notes: NoteTaker) -> None:
        self._factory = factory
        self._rules = wire.decode_rules(welcome.rules)
        self._seat = Seat(welcome.seat)
        self._notes = notes
        self._bots: dict[int, Bot] = {}
        self._batched: set[int] = set()
        # An exception in `hand_finished` has no decision of its own, so it waits for the next.
        self._errors: dict[int, str] = {}

    def reply(self, request: pb.Request) -> pb.Reply:
        self._report(request)
        reply = pb.Reply(request_id=request.id)
        views = [wire.decode_decision(decision, self._rules) for decision in request.decisions]
        budget_ms, reserve_ms = request.budget_ms // max(len(views), 1), request.reserve_ms
        for view in views:
            view.budget_ms, view.reserve_ms = budget_ms, reserve_ms
        add = reply.answers.add
        answers = [add() for _ in views]
        try:
            together = self._decide_apart(views, answers)
        finally:
            self._notes.view = None
        if together:
            self._decide_together(together)
        for view, answer in zip(views, answers, strict=True):
            if view._note:
                answer.note = wire.clip(view._note.removesuffix("\n"), wire.MAX_NOTE_BYTES)
        return reply

    def _bot(self, game: int) -> Bot:
        bot = self._bots.get(game)
        if bot is None:
            bot = self._factory()
            if not isinstance(bot, Bot):
                raise TypeError(f"run() needs something that makes a Bot, but it made {bot!r}.")
            self._bots[game] = bot
            if _takes_whole_list(bot):
                self._batched.add(game)
        return bot

    def _decide_apart(
        self, views: list[View], answers: list[pb.Answer]
    ) -> list[tuple[Bot, View, pb.Answer]]:
        """Fill in the answers, and return those left for instances that want the whole list."""
        together = []
        for view, answer in zip(views, answers, strict=True):
            game = view.game_number
            if game in self._errors:
                answer.error = self._errors[game]
                continue
            self._notes.view = view
            try:
                bot = self._bot(game)
                if game in self._batched:
                    together.append((bot, view, answer))
                else:
                    set_move(answer, view.phase, bot.decide(view))
            except Exception as error:
                answer.error = describe(error)
        return together

    def _decide_together(self, decisions: list[tuple[Bot, View, pb.Answer]]) -> None:
        bots, views, answers = (list(column) for column in zip(*decisions, strict=True))
        try:
            moves = bots[0].decide_all(bots, views)
            if moves is None or len(moves) != len(views):
                got = "None" if moves is None else f"{len(moves)} moves"
                raise ValueError(f"decide_all() returned {got} for {len(views)} decisions.")
            for answer, view, move in zip(answers, views, moves, strict=True):
                set_move(answer, view.phase, move)
        except Exception as error:
            text = describe(error)
            for answer in answers:
                answer.error = text

    def _report(self, request: pb.Request) -> None:
        for hand in request.finished_hands:
            try:
                self._bot(hand.game).hand_finished(wire.decode_finished_hand(hand, self._seat))
            except Exception as error:
                self._errors[hand.game] = describe(error)
        for game in request.finished_games:
            sys.stderr.write(self._errors.pop(game.game, ""))
            bot = self._bots.pop(game.game, None)
            self._batched.discard(game.game)
            try:
                if bot is not None:
                    bot.game_finished(wire.decode_finished_game(game, self._seat))
            except Exception as error:
                sys.stderr.write(describe(error))
