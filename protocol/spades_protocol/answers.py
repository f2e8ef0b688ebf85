"""Turning what a bot returned or raised into an answer."""

import operator
import os
from typing import Any, Final

from spades_engine import Bid, Card, Phase, UnreadableError

from .constants import MAX_ERROR_BYTES, clip
from .messages import Answer

_PLAY: Final = Phase.PLAY  # Reading a member from its enum is slow before Python 3.12.
_EXPECTED: Final = {
    Phase.BLIND_NIL: ("blind_nil", "True or False"),
    Phase.BID: ("bid", "a whole number from view.legal_bids"),
    Phase.PLAY: ("play", 'a card from view.legal_cards, or its text, such as "AS"'),
}


def answer_for(phase: Phase, move: object) -> Answer:
    """Whether the move is legal is left to the referee, which explains it better."""
    try:
        if phase is _PLAY:
            card = move if isinstance(move, Card) else Card(_text_or_number(move))
            return "card", card.index + 1
        if phase is not Phase.BID:
            return "blind_nil", _choice(move)
        if -(2**31) <= (bid := _bid(move)) < 2**31:
            return "bid", bid
    except (TypeError, ValueError, OverflowError):
        pass
    method, expected = _EXPECTED[phase]
    hint = " Is a return missing?" if move is None else ""
    shown = clip(repr(move), 200)
    return "error", f"{method}() returned {shown}, but must return {expected}.{hint}"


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
    import traceback  # Only a bot that fails need wait for these.
    from pathlib import Path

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
