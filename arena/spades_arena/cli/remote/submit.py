"""arena submit"""

from typing import Annotated

import typer

from spades_arena.text.durations import duration

from .. import options
from ..output import indented, remark, say, say_json, say_validation
from .goals import say_next_goal


def submit(
    bot: options.BotArgument,
    name: Annotated[
        str | None, typer.Option(help="By default the name in bot.toml, or else the folder's.")
    ] = None,
    ladder: options.Ladder = None,
    tournament: Annotated[
        str | None, typer.Option(metavar="SLUG", help="Enter a tournament in place of a ladder.")
    ] = None,
    source: options.Source = False,
    wait: Annotated[bool, typer.Option(help="Follow the validation to its verdict.")] = True,
    url: options.Url = None,
    build: options.Build = False,
    as_json: options.Json = False,
) -> None:
    """Send a bot to a server, as its next version."""
    from spades_arena.bots.sources import label_of

    from ..client.connection import follow
    from ..client.uploads import upload

    label_of(bot)  # A missing path is reported before the server is troubled.
    connection = options.connect(url)
    submission = upload(
        *(connection, bot, name, ladder, tournament),
        lambda terms: options.builder_for(build, terms),
        as_source=source,
    )
    label = f"{submission['bot']}@{submission['version']}"
    remark(f"Uploaded {label}.")
    if wait:
        told = logged = ""
        for submission in follow(connection, "submissions", submission):  # noqa: B020
            log = submission.get("build_log", "")
            if added := log.removeprefix(logged).rstrip():
                remark(indented(added))
            logged = log
            if submission["progress"] not in ("", told):
                remark(told := submission["progress"])

    if as_json:
        say_json(submission)
    else:
        if pace := submission.get("pace"):
            say(pace)
        say_validation(submission["reason"], submission["output"], submission["warnings"])
        tournament = submission.get("tournament")
        place = f"in {tournament}" if tournament else f"on the ladder {submission['ladder']}"
        outcome = {
            "accepted": f"was accepted, and plays {place}",
            "rejected": "was rejected",
            "pending": "is pending",
        }[submission["status"]]
        say(f"{label} {outcome}: {submission['url']}")
        if seconds := submission.get("seconds_to_rank"):
            say(f"It should have a rank in about {duration(seconds)}.")
        if submission["status"] == "accepted" and not tournament:
            say_next_goal(connection, submission)
    raise typer.Exit(1 if submission["status"] == "rejected" else 0)
