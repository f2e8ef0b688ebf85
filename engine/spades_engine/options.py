"""The values that each option of the rules may take, and how they are read from text."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Final, NamedTuple

from .errors import InvalidRulesError


class _Values(NamedTuple):
    allows: Callable[[object], bool]
    described: str


def _number(low: int, high: int) -> _Values:
    return _Values(
        lambda value: type(value) is int and low <= value <= high,
        f"a whole number from {low} to {high}",
    )


def _or_none(values: _Values) -> _Values:
    return _Values(
        lambda value: value is None or values.allows(value), f"{values.described}, or none"
    )


def _one_of(*words: str) -> _Values:
    return _Values(lambda value: value in words, " or ".join(words))


_SWITCH: Final = _Values(lambda value: type(value) is bool, "true or false")

_OPTIONS: Final = {
    "target": _number(1, 1_000_000),
    "losing_score": _or_none(_number(-1_000_000, -1)),
    "nil": _SWITCH,
    "blind_nil": _SWITCH,
    "blind_nil_behind": _number(0, 1_000_000),
    "failed_nil_helps": _SWITCH,
    "spades_broken_by": _one_of("any", "ruff"),
    "revoke": _one_of("forfeit", "no-score"),
    "diamond_two_trump": _SWITCH,
    "low_club_opening": _SWITCH,
    "max_hands": _number(1, 1000),
}

_WORDS: Final[dict[str, bool | None]] = {
    **dict.fromkeys(("true", "yes", "on"), True),
    **dict.fromkeys(("false", "no", "off"), False),
    **dict.fromkeys(("none", "null")),
}


def check(name: str, value: object) -> None:
    values = _OPTIONS[name]
    if not values.allows(value):
        raise InvalidRulesError(f"{name} must be {values.described}, not {value!r}.")


def read(name: str, value: object) -> object:
    """What a typed value stands for. `check` decides whether the option allows it."""
    if name not in _OPTIONS:
        raise InvalidRulesError(unknown("option", name, _OPTIONS))
    if not isinstance(value, str):
        return value
    text = value.strip().lower()
    if _OPTIONS[name] is _SWITCH and text in ("0", "1"):
        return text == "1"
    with suppress(ValueError):
        return int(text)
    return _WORDS.get(text, text)


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    from difflib import get_close_matches

    names = list(known)
    guess = "".join(f" Did you mean {close}?" for close in get_close_matches(name, names, 1))
    return f"There is no {kind} {name!r}.{guess} The {kind}s are: {', '.join(names)}."
