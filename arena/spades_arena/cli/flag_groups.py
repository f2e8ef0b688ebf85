"""Flags that several commands take together, declared once as a dataclass."""

from collections.abc import Callable
from dataclasses import is_dataclass
from functools import wraps
from inspect import Parameter, signature
from typing import Any


def with_flag_groups(command: Callable[..., None]) -> Callable[..., None]:
    """For Typer, a parameter whose type is a dataclass is replaced by that class's fields."""
    own = signature(command, eval_str=True).parameters
    groups = {
        name: signature(each.annotation, eval_str=True).parameters
        for name, each in own.items()
        if isinstance(each.annotation, type) and is_dataclass(each.annotation)
    }

    @wraps(command)
    def run(**flags: Any) -> None:
        for name, group in groups.items():
            flags[name] = own[name].annotation(**{flag: flags.pop(flag) for flag in group})
        command(**flags)

    listed = [
        each.replace(kind=Parameter.KEYWORD_ONLY)
        for name in own
        for each in groups.get(name, {name: own[name]}).values()
    ]
    vars(run)["__signature__"] = signature(command).replace(parameters=listed)
    run.__annotations__ = {each.name: each.annotation for each in listed}
    return run
