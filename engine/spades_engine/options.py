"""The values that an option of the rules may take, and how they are read from text."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import Field, field
from typing import Any, Final, NamedTuple

from .errors import InvalidRulesError

_WORDS: Final[dict[str, bool | None]] = {
    **dict.fromkeys(("true", "yes", "on"), True),
    **dict.fromkeys(("false", "no", "off"), False),
    **dict.fromkeys(("none", "null")),
}


class _Values(NamedTuple):
    allows: Callable[[object], bool]
    described: str


def _option(default: object, allows: Callable[[object], bool], described: str) -> Any:
    return field(default=default, metadata={"values": _Values(allows, described)})


def switch(default: bool) -> Any:
    return _option(default, lambda value: type(value) is bool, "true or false")


def number(default: int, low: int, high: int, *, or_none: bool = False) -> Any:
    return _option(
        default,
        lambda value: low <= value <= high if type(value) is int else or_none and value is None,
        f"a whole number from {low} to {high}" + ", or none" * or_none,
    )


def one_of(*words: str) -> Any:
    """The first is the default."""
    return _option(words[0], lambda value: value in words, " or ".join(words))


def check(option: Field[Any], value: object) -> None:
    values: _Values = option.metadata["values"]
    if not values.allows(value):
        raise InvalidRulesError(f"{option.name} must be {values.described}, not {value!r}.")


def read(option: Field[Any], value: object) -> object:
    """What a typed value stands for. `check` decides whether the option allows it."""
    if not isinstance(value, str):
        return value
    text = value.strip().lower()
    if type(option.default) is bool and text in ("0", "1"):
        return text == "1"
    with suppress(ValueError):
        return int(text)
    return _WORDS.get(text, text)


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    from difflib import get_close_matches

    names = list(known)
    guess = "".join(f" Did you mean {close}?" for close in get_close_matches(name, names, 1))
    return f"There is no {kind} {name!r}.{guess} The {kind}s are: {', '.join(names)}."
