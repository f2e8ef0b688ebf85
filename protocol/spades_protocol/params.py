"""A bot's parameters, which reach it as environment variables."""

import os
from typing import Any, Final, TypeAlias, TypeVar, overload

Value: TypeAlias = bool | int | float | str
_V = TypeVar("_V", bool, int, float, str)

_SWITCHES: Final = {"true": True, "false": False}


def variable_of(name: str) -> str:
    return f"ARENA_PARAM_{name.upper()}"


def text_of(value: Value) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def read_as(kind: type[Value], text: str) -> Value | None:
    """None if the text is not of that kind."""
    try:
        return _SWITCHES.get(text.lower()) if kind is bool else kind(text)
    except ValueError:
        return None


@overload
def param(name: str) -> Any: ...
@overload
def param(name: str, fallback: _V) -> _V: ...
def param(name: str, fallback: Value | None = None) -> Any:
    """The value of one of the `[params]` of bot.toml, or what `--param` changed it to.

    `fallback` is for a bot that the arena did not start, as in a test, and fixes the value's type.
    """
    text = os.environ.get(variable_of(name))
    if text is None:
        if fallback is None:
            raise LookupError(f"The parameter {name} is not set. Put it in bot.toml's [params].")
        return fallback
    for kind in (bool, int, float, str) if fallback is None else (type(fallback),):
        if (value := read_as(kind, text)) is not None:
            return value
    raise ValueError(f"The parameter {name} is {text}, which is not of the type of {fallback!r}.")
