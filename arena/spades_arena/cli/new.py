"""arena new"""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from .options import Json
from .output import say, say_json


def new(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    language: Annotated[
        str, typer.Option(help="python, javascript, go, rust, java or cpp.")
    ] = "python",
    as_json: Json = False,
) -> None:
    """Write a working starter bot."""
    from ..starters.writing import write_starter

    files = write_starter(folder, language.lower())
    if as_json:
        say_json({"folder": str(folder), "language": language.lower(), "files": files})
        return
    name = shlex.quote(str(folder))
    say(f"Wrote {', '.join(str(folder / file) for file in files)}. Next:")
    say(f"  arena play {name} house/textbook")
    say(f"  arena submit {name}")
