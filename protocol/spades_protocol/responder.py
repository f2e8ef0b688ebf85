"""Answering the referee's requests with instances of a `Bot`. It knows nothing of the stream."""

import sys
from collections.abc import Callable
from typing import Final

from spades_engine import DECK, Card

from . import messages
from .answers import answer_for, describe
from .bot import Bot
from .constants import MAX_NOTE_BYTES, clip
from .messages import Answer, Request, Welcome
from .notes import NoteTaker
from .packed import FIRST_BID, FIRST_CHOICE, IN_FULL
from .view import View

_CARD_ANSWERS: Final[tuple[Answer, ...]] = tuple(("card", card.index + 1) for card in DECK)
_PACKED_MOVES: Final[dict[Answer, int]] = {
    **{answer: value for value, answer in enumerate(_CARD_ANSWERS, 1)},
    **{("bid", bid): FIRST_BID + bid for bid in range(14)},
    **{("blind_nil", choice): FIRST_CHOICE + choice for choice in (False, True)},
}
_WAITING: Final[Answer] = ("error", "decide_all() was not called.")


def hello_for(factory: Callable[[], Bot]) -> bytes:
    wants_hands = getattr(factory, "hand_finished", None) is not Bot.hand_finished
    return messages.hello(report_hands=wants_hands)


def _takes_whole_list(bot: Bot) -> bool:
    return getattr(bot.decide_all, "__func__", None) is not vars(Bot)["decide_all"].__func__


def _reply_to(request: Request, answers: list[Answer]) -> bytes:
    moves, in_full = bytearray(), []
    packed = _PACKED_MOVES if request.is_packed else {}
    for view, answer in zip(request.views, answers, strict=True):
        move = IN_FULL if view._note else packed.get(answer, IN_FULL)
        moves.append(move)
        if move == IN_FULL:
            in_full.append((answer, clip(view._note.removesuffix("\n"), MAX_NOTE_BYTES)))
    return messages.reply(request.id, in_full, bytes(moves) if request.is_packed else b"")


class Responder:
    """It is given a `Welcome` and each `Request` as bytes, and gives each `Reply` as bytes."""

    def __init__(self, factory: Callable[[], Bot], welcome: bytes, notes: NoteTaker) -> None:
        self._factory = factory
        self._welcome = Welcome(welcome)
        self._notes = notes
        self._bots: dict[int, Bot] = {}
        # The instances that take one decision at a time, and have no error waiting.
        self._ready: dict[int, Bot] = {}
        # An exception in `hand_finished` has no decision of its own, so it waits for the next.
        self._errors: dict[int, str] = {}

    def reply(self, data: bytes) -> bytes:
        request = Request(data, self._welcome)
        self._report(request)
        views = request.views
        try:
            answers = self._decide_apart(views)
        finally:
            self._notes.view = None
        if len(self._ready) < len(self._bots):
            self._decide_together(views, answers)
        return _reply_to(request, answers)

    def _bot(self, game: int) -> Bot:
        bot = self._bots.get(game)
        if bot is None:
            bot = self._factory()
            if not isinstance(bot, Bot):
                raise TypeError(f"run() needs something that makes a Bot, but it made {bot!r}.")
            self._bots[game] = bot
            if not _takes_whole_list(bot) and game not in self._errors:
                self._ready[game] = bot
        return bot

    def _decide_apart(self, views: list[View]) -> list[Answer]:
        """An instance that wants the whole list is left `_WAITING`."""
        answers: list[Answer] = []
        notes, ready = self._notes, self._ready
        for view in views:
            notes.view = view
            try:
                if (game := view.game_number) not in ready:
                    if game not in self._errors:
                        self._bot(game)
                    if game not in ready:
                        text = self._errors.get(game)
                        answers.append(_WAITING if text is None else ("error", text))
                        continue
                move = ready[game].decide(view)
                if type(move) is Card and view.legal_cards:
                    answers.append(_CARD_ANSWERS[move.index])
                else:
                    answers.append(answer_for(view.phase, move))
            except Exception as error:
                answers.append(("error", describe(error)))
        return answers

    def _decide_together(self, all_views: list[View], answers: list[Answer]) -> None:
        places = [place for place, answer in enumerate(answers) if answer is _WAITING]
        if not places:
            return
        views = [all_views[place] for place in places]
        bots = [self._bots[view.game_number] for view in views]
        try:
            moves = bots[0].decide_all(bots, views)
            if moves is None or len(moves) != len(views):
                got = "None" if moves is None else f"{len(moves)} moves"
                raise ValueError(f"decide_all() returned {got} for {len(views)} decisions.")
            for place, view, move in zip(places, views, moves, strict=True):
                answers[place] = answer_for(view.phase, move)
        except Exception as error:
            text = describe(error)
            for place in places:
                answers[place] = "error", text

    def _report(self, request: Request) -> None:
        for hand in request.finished_hands:
            try:
                self._bot(hand.game_number).hand_finished(hand)
            except Exception as error:
                self._errors[hand.game_number] = describe(error)
                self._ready.pop(hand.game_number, None)
        for game in request.finished_games:
            sys.stderr.write(self._errors.pop(game.game_number, ""))
            bot = self._bots.pop(game.game_number, None)
            self._ready.pop(game.game_number, None)
            try:
                if bot is not None:
                    bot.game_finished(game)
            except Exception as error:
                sys.stderr.write(describe(error))
