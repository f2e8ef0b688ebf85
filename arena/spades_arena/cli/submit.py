"""arena submit"""

from typing import Annotated

import typer

from . import options
from .check import say_verdict
from .output import remark, say, say_json


def submit(
    bot: options.BotArgument,
    name: Annotated[
        str | None, typer.Option(help="By default the name in bot.toml, or else the folder's.")
    ] = None,
    ladder: options.Ladder = None,
    wait: Annotated[bool, typer.Option(help="Follow the validation to its verdict.")] = True,
    url: options.Url = None,
    build: options.Build = False,
    as_json: options.Json = False,
) -> None:
    """Send a bot to a server, as its next version."""
    from ..archives.sources import label_of
    from ..client import submitting

    label_of(bot)  # A missing path is reported before the server is troubled.
    connection = options.connect(url)
    submission = submitting.upload(
        connection, bot, name, ladder, lambda terms: options.workshop_for(build, terms)
    )
    label = f"{submission['bot']}@{submission['version']}"
    remark(f"Uploaded {label}.")
    if wait:
        submission = submitting.follow(connection, submission, remark)

    if as_json:
        say_json(submission)
    else:
        say_verdict(submission["reason"], submission["output"], submission["warnings"])
        outcome = {
            "accepted": f"was accepted, and plays on the ladder {submission['ladder']}",
            "rejected": "was rejected",
            "pending": "is pending",
        }[submission["status"]]
        say(f"{label} {outcome}: {submission['url']}")
    raise typer.Exit(1 if submission["status"] == "rejected" else 0)
