"""A position: what a seat knows at its turn, as a line of text. docs/positions.md describes it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Final

from . import options
from .bids import Bid
from .cards import Card
from .errors import UnreadableError
from .hand import Hand
from .rules import RULE_SETS, Rules
from .scores import BAG_LIMIT
from .seats import SEATS, Seat
from .setups import Setup
from .view import SeatView

LONGEST_LINE: Final = 2000
_KEYS: Final = ("rules", "hand", "score", "bags", "seat", "dealer", "cards", "bids", "played")
_SUITE_KEYS: Final = ("best", "avoid", "theme")
"""A line of a suite is a position too."""
_SUITS: Final = dict(zip("♣♦♥♠♧♢♡♤", "CDHSCDHS", strict=True))
_GAP: Final = r"[\s,;]+"


def format_position(view: SeatView) -> str:
    """The line for a seat that is to move. Whatever has its default value is left out."""
    bidders = (*SEATS[view.dealer + 1 :], *SEATS[: view.dealer + 1])
    fields = {
        **({} if view.rules == RULE_SETS["standard"] else _rule_fields(view.rules)),
        "hand": str(view.hand_number) * (view.hand_number != 1),
        "score": _listed(view.totals) * any(view.totals),
        "bags": _listed(view.bags) * any(view.bags),
        "seat": str(view.seat),
        "dealer": str(view.dealer),
        "cards": _listed(reversed(view.cards)),
        "bids": _listed(f"{s!s}{view.bids[s]!s}" for s in bidders if view.bids[s] is not None),
        "played": _listed(view.played),
    }
    return " ".join(f"{key}={value}" for key, value in fields.items() if value)


def parse_position(line: str) -> SeatView:
    """The reverse of `format_position`. Raises a `SpadesError` that says what is wrong."""
    return hand_at(read_fields(line)).view()


def read_fields(line: str) -> dict[str, str]:
    """Each key of a line, in lower case, with its value as it was typed."""
    if len(line) > LONGEST_LINE:
        raise UnreadableError(f"A position has at most {LONGEST_LINE} characters.")
    bare = line.partition("#")[0].strip().strip("\"'`")
    before, *parts = re.split(r"(?<![^\s,;])([A-Za-z][\w-]*)\s*=", bare)
    if before or not parts:
        raise UnreadableError(
            f"A position is a line of KEY=VALUE, such as seat=S dealer=E cards=AS,KS,7S. "
            f"{before.strip()[:40]!r} is not."
        )
    known, fields = (*_KEYS, *_SUITE_KEYS, *RULE_SETS["standard"].as_dict()), {}
    for typed, value in zip(parts[::2], parts[1::2], strict=True):
        key = typed.lower().replace("-", "_")
        if key not in known:
            raise UnreadableError(options.unknown("key", typed, known))
        if key in fields:
            raise UnreadableError(f"{key}= is given twice.")
        fields[key] = value.strip().strip(",;\"' \t")
    return fields


def hand_at(fields: Mapping[str, str]) -> Hand:
    """The position of `read_fields`, with the hidden cards in some places that fit the play."""
    if not fields.get("dealer"):
        raise UnreadableError("The position does not say who dealt. Add dealer=N, E, S or W.")
    changes = {key: value for key, value in fields.items() if key not in (*_KEYS, *_SUITE_KEYS)}
    rules = Rules.named(fields.get("rules", "").lower() or "standard").with_options(changes)
    (number,) = _numbers(fields, "hand", (1,), 1, rules.max_hands)
    return Setup(
        rules,
        number,
        _numbers(fields, "score", (0, 0), -(10**7), 10**7),
        _numbers(fields, "bags", (0, 0), 0, BAG_LIMIT - 1),
        Seat.parse(fields["seat"]) if fields.get("seat") else None,
        Seat.parse(fields["dealer"]),
        read_cards(fields.get("cards", "")),
        _bids(fields.get("bids", "")),
        read_cards(fields.get("played", "")),
    ).hand()


def read_cards(text: str) -> tuple[Card, ...]:
    """A suit may be a letter after the rank, or a symbol on either side of it."""
    names = []
    # The two selectors ask for a symbol as text or as an emoji.
    for word in filter(None, re.split(_GAP, re.sub("[\ufe0e\ufe0f]", "", text))):
        rank_first = word[1:] + word[0] if word[0] in _SUITS else word
        names.append(rank_first[:-1] + _SUITS.get(rank_first[-1], rank_first[-1]))
    try:
        return tuple(map(Card, names))
    except UnreadableError as error:
        raise UnreadableError(str(error).partition(", or give an index")[0] + ".") from None


def _bids(text: str) -> dict[Seat, Bid]:
    bids: dict[Seat, Bid] = {}
    rest = text.lower()
    while rest:
        found = re.match(
            rf"(north|east|south|west|[nesw])[\s:]*(blind[ _-]?nil|nil|[0-9]+)(?:{_GAP}|$)", rest
        )
        if not found:
            raise UnreadableError(
                f"{rest[:20]!r} is not a bid. Write the seat and then the bid, as in "
                "bids=N3,Enil,Sblind-nil."
            )
        seat, rest = Seat.parse(found[1]), rest[found.end() :]
        if seat in bids:
            raise UnreadableError(f"{seat.name.title()} has two bids.")
        bids[seat] = Bid("blind-nil" if found[2].startswith("blind") else found[2])
    return bids


def _numbers(
    fields: Mapping[str, str], key: str, default: Sequence[int], low: int, high: int
) -> tuple[int, ...]:
    if not (text := fields.get(key)):
        return tuple(default)
    words = re.split(r"[\s,;:/]+", re.sub("[\N{MINUS SIGN}\N{EN DASH}]", "-", text))
    is_right = [
        re.fullmatch("[+-]?[0-9]{1,9}", word) and low <= int(word) <= high for word in words
    ]
    if len(words) != len(default) or not all(is_right):
        wanted = "two numbers, North-South's first," if default[1:] else "a number"
        raise UnreadableError(f"{key}= takes {wanted} from {low} to {high}, not {text[:40]!r}.")
    return tuple(map(int, words))


def _rule_fields(rules: Rules) -> dict[str, str]:
    """The nearest rule set, and the options that differ from it."""
    own = rules.as_dict().items()
    changes = {
        name: {key: str(value).lower() for key, value in own if value != getattr(base, key)}
        for name, base in RULE_SETS.items()
    }
    nearest = min(changes, key=lambda name: len(changes[name]))
    return {"rules": nearest * (nearest != "standard"), **changes[nearest]}


def _listed(values: Iterable[object]) -> str:
    return ",".join(map(str, values))
