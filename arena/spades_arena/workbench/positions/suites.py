"""A suite: a text file of positions, each with the moves that are right or wrong there."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from spades_arena.errors import UsageError
from spades_arena.output_files import save
from spades_arena.text.decoding import decoded
from spades_engine import Bid, Hand, Phase, SpadesError, UnreadableError, format_position
from spades_engine.hand import Choice
from spades_engine.positions import hand_at, read_cards, read_fields

from ..analysis.records import name_of

OWN_SUITE: Final = "positions.txt"
"""In a bot's folder."""
JUDGES_NAME: Final = "judge"
JUDGES_SUITE: Final = Path(__file__).with_name("judge.txt")
_MOST_BYTES: Final = 4 * 1024 * 1024
_BLIND_CHOICES: Final = {"look": False, "blind-nil": True}


@dataclass(frozen=True, slots=True)
class Case:
    """A move passes if it is not among `avoid`, and is among `best` where that has any."""

    source: str
    line: int
    hand: Hand
    best: tuple[Choice, ...]
    avoid: tuple[Choice, ...]
    theme: str
    comment: str

    def passes(self, move: Choice | None) -> bool:
        return move is not None and move not in self.avoid and move in (self.best or [move])


def own_suite(bot: str) -> Path | None:
    """Where a bot keeps its positions: in its folder, or beside its one .py file."""
    path = Path(bot)
    if path.is_dir():
        return path / OWN_SUITE
    return path.with_name(OWN_SUITE) if path.suffix.lower() == ".py" else None


def read_suite(name: str) -> list[Case]:
    """`name` is a file's, or `judge`."""
    path = JUDGES_SUITE if name == JUDGES_NAME else Path(name)
    if not path.exists() or path.is_dir():
        raise UsageError(
            f"{name} is not a file. A suite is a file of positions, or `{JUDGES_NAME}` for the "
            "one that comes with the arena."
        )
    cases = []
    for number, line in _lines(path, name):
        try:
            cases.append(_case(name, number, line))
        except SpadesError as error:
            raise UsageError(f"{name}, line {number}: {error}") from None
    return cases


def add_to_suite(path: Path, lines: Iterable[str]) -> int:
    """Returns how many were new. What the file holds stays as it is."""
    cases = read_suite(str(path.absolute())) if path.exists() else []
    known = {format_position(case.hand.view()) for case in cases}
    new = {}
    for line in lines:
        if (position := format_position(hand_at(read_fields(line)).view())) not in known:
            new[position] = f"{line}\n"
    if new:
        old = decoded(str(path), path.read_bytes()) if path.exists() else ""
        save(path, [(old + "\n" * (old[-1:] not in "\n") + "".join(new.values())).encode()])
    return len(new)


def spelled(moves: Iterable[Choice], between: str = ",") -> str:
    return between.join(str(name_of(move)) for move in moves)


def _lines(path: Path, name: str) -> Iterator[tuple[int, str]]:
    with path.open("rb") as file:
        data = file.read(_MOST_BYTES + 1)
    if len(data) > _MOST_BYTES:
        raise UsageError(f"{name} is over {_MOST_BYTES >> 20} MB. Split it into several suites.")
    for number, line in enumerate(decoded(name, data, UsageError).split("\n"), 1):
        if line.partition("#")[0].strip():
            yield number, line


def _case(source: str, number: int, line: str) -> Case:
    fields = read_fields(line)
    hand = hand_at(fields)
    if len(hand.legal_cards) == 1:
        raise UnreadableError(f"{hand.legal_cards[0]} is forced here, so no bot would be asked.")
    best, avoid = (_moves(hand, key, fields.get(key, "")) for key in ("best", "avoid"))
    case = Case(
        *(source, number, hand, best, avoid),
        theme=fields.get("theme", "").lower(),
        comment=line.partition("#")[2].strip(),
    )
    if not (best or avoid):
        raise UnreadableError("It needs best= with the right moves, or avoid= with the wrong ones.")
    if not any(map(case.passes, best or hand.legal_moves)):
        raise UnreadableError("avoid= leaves no move that would pass.")
    return case


def _moves(hand: Hand, key: str, text: str) -> tuple[Choice, ...]:
    words = re.sub(r"blind[ _]?nil", "blind-nil", text.lower()).replace(",", " ").split()
    moves: tuple[Choice, ...]
    if hand.phase is Phase.PLAY:
        moves = read_cards(text)
    elif hand.phase is Phase.BID:
        moves = tuple(map(Bid, words))
    elif set(words) <= _BLIND_CHOICES.keys():
        moves = tuple(_BLIND_CHOICES[word] for word in words)
    else:
        raise UnreadableError(f"Blind nil is offered here, so {key}= is blind-nil or look.")
    may_revoke = hand.rules.revoke == "no-score" and hand.trick.cards
    allowed = hand.cards_of(hand.turn) if may_revoke else hand.legal_moves
    for move in moves:
        if not any(move is each for each in allowed):
            raise UnreadableError(
                f"{key}= has {name_of(move)}, which is not legal. Legal: {spelled(allowed)}."
            )
    return moves
