"""arena new"""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from ..options import Json
from ..output import say, say_json


def new(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    language: Annotated[
        str, typer.Option(help="python, javascript, go, rust, java or cpp.")
    ] = "python",
    as_json: Json = False,
) -> None:
    """Write a working starter bot."""
    from ...starters.catalogue import STARTERS, language_named
    from ...starters.files import write_starter

    language = language_named(language)
    files = write_starter(folder, language)
    starter = STARTERS[language]
    strategy = folder / starter.strategy
    if as_json:
        say_json(
            {"folder": str(folder), "language": language, "files": files, "strategy": str(strategy)}
        )
        return
    name = shlex.quote(str(folder))
    say(f"Wrote a {language} bot. Its strategy is in {strategy}.")
    if starter.needs:
        say(f"The first play builds it, which takes a while and needs {starter.needs}.")
    say("Next:")
    say(f"  arena play {name} house/textbook")
    say(f"  arena submit {name}")
