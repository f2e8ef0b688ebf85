"""arena new"""

from pathlib import Path
from typing import Annotated

import typer

from spades_arena.errors import UsageError

from ..options import Json
from ..output import command_line, say, say_json


def new(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    language: Annotated[
        str, typer.Option(help="python, javascript, go, rust, java or cpp.")
    ] = "python",
    source: Annotated[
        str | None,
        typer.Option("--from", metavar="house/BOT", help="Start from a house bot's source."),
    ] = None,
    monte_carlo: Annotated[
        bool, typer.Option("--monte-carlo", help="Start from a small search, outside Python.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Write a working starter bot, or a copy of a house bot."""
    from spades_arena.bots.starters.catalogue import STARTERS, language_named
    from spades_arena.bots.starters.files import write_starter

    language = language_named(language)
    starter = STARTERS[language]
    if monte_carlo and language == "python":
        raise UsageError(
            "For a search in Python, use --from house/search in place of --monte-carlo."
        )
    if source is None:
        files = write_starter(folder, language, monte_carlo=monte_carlo)
        strategy = folder / starter.strategy
    elif language != "python":
        raise UsageError("The house bots are written in Python. Drop --language, or drop --from.")
    else:
        files, strategy = _copy_house_bot(folder, source)
    if as_json:
        say_json(
            {"folder": str(folder), "language": language, "files": files, "strategy": str(strategy)}
        )
        return
    say(f"Wrote a {language} bot. Its strategy is in {strategy}.")
    if starter.needs:
        say(f"The first play builds it, which takes a while and needs {starter.needs}.")
    say("Next:")
    say(f"  {command_line('play', folder, source or 'house/textbook')}")
    say(f"  {command_line('submit', folder)}")


def _copy_house_bot(folder: Path, source: str) -> tuple[list[str], Path]:
    """Returns the names of the files, and the file that holds the bot's class."""
    from spades_arena.bots.house.catalogue import HOUSE_BOTS, OWNER, house_bot

    bot = house_bot(source)
    if bot is None:
        known = ", ".join(f"{OWNER}/{name}" for name in HOUSE_BOTS)
        raise UsageError(f"--from takes a house bot, and {source} is none. They are: {known}.")
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise UsageError(
            f"{folder} already exists and is not an empty folder. Choose another name."
        )
    files = bot.files()
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return list(files), folder / "players" / bot.name / "__init__.py"
