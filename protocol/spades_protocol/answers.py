"""Turning what a bot returned or raised into an answer."""

import operator
import os
import traceback
from typing import Any, Final

from spades_engine import Bid, Card, Phase, UnreadableError

from .v1 import spades_pb2 as pb
from .wire import MAX_ERROR_BYTES, clip

_PLAY: Final = Phase.PLAY  # Reading a member from its enum is slow before Python 3.12.
_EXPECTED: Final = {
    Phase.BLIND_NIL: ("blind_nil", "True or False"),
    Phase.BID: ("bid", "a whole number from view.legal_bids"),
    Phase.PLAY: ("play", 'a card from view.legal_cards, or its text, such as "AS"'),
}


def set_move(answer: pb.Answer, phase: Phase, move: object) -> None:
    """Whether the move is legal is left to the referee, which explains it better."""
    try:
        if phase is _PLAY:
            card = move if isinstance(move, Card) else Card(_text_or_number(move))
            answer.card = card.index + 1  # type: ignore[assignment]
        elif phase is Phase.BID:
            answer.bid = _bid(move)
        else:
            answer.blind_nil = _choice(move)
    except (TypeError, ValueError, OverflowError):
        method, expected = _EXPECTED[phase]
        hint = " Is a return missing?" if move is None else ""
        answer.error = (
            f"{method}() returned {clip(repr(move), 200)}, but must return {expected}.{hint}"
        )


def _text_or_number(move: Any) -> str | int:
    if isinstance(move, bool | Card):
        raise TypeError
    return move if isinstance(move, str) else operator.index(move)


def _bid(move: Any) -> int:
    if isinstance(move, float) and move.is_integer():
        return int(move)
    value = move if isinstance(move, Bid) else _text_or_number(move)
    if type(value) is int:
        return value
    if (bid := Bid(value)).is_blind:
        raise UnreadableError
    return bid


def _choice(move: Any) -> bool:
    if move not in (True, False):
        raise TypeError
    return bool(move)


def describe(error: BaseException) -> str:
    """A traceback that starts in the bot's own code and names its files as its author does."""
    from pathlib import Path  # Only a bot that fails need wait for it.

    report = traceback.TracebackException.from_exception(error)
    while report.stack and report.stack[0].filename.startswith(str(Path(__file__).parent)):
        del report.stack[0]
    text = "".join(report.format())
    for folder in (Path.cwd(), os.curdir):
        text = text.replace(f'File "{folder}{os.sep}', 'File "')
    text = text.encode(errors="replace").decode()
    if len(text.encode()) <= MAX_ERROR_BYTES:
        return text
    half = MAX_ERROR_BYTES // 2 - 8
    return f"{clip(text, half)}\n...\n{clip(text[::-1], half)[::-1]}"
