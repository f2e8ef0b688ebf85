"""arena challenge"""

from pathlib import Path
from typing import Annotated

import typer

from spades_arena.errors import ArenaError

from .. import options
from ..output import progress_bar, remark, say, say_json

_TEAM = "A bot on the server, or two as A+B. A bare name is one of yours."


def challenge(
    a: Annotated[str, typer.Argument(metavar="A", help=_TEAM)],
    b: Annotated[str, typer.Argument(metavar="B", help="The opponents.")],
    pairs: Annotated[int, typer.Option(min=1, help="Each deal is played twice.")] = 10,
    ladder: options.Ladder = None,
    wait: Annotated[bool, typer.Option(help="Follow the match to its result.")] = True,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the replay.")] = None,
    url: options.Url = None,
    as_json: options.Json = False,
) -> None:
    """Ask a server for an unrated match."""
    from spades_arena.teams import team_name

    from ..client.connection import follow, route

    if out:
        options.check_writable(out)
    connection = options.connect(url)
    asked = {"a": a, "b": b, "pairs": pairs, "ladder": ladder or ""}
    match = connection.post("challenges/", json=asked)
    remark(f"Match {match['id']} is queued: {match['url']}")
    if wait or out:
        with progress_bar(2 * pairs, "games") as advance:
            shown, told = 0, ""
            for match in follow(connection, "matches", match):  # noqa: B020
                if match.get("waiting", "") not in ("", told):
                    remark(f"{(told := match['waiting'])}. The match stays in the queue.")
                while shown < match["games_played"]:
                    shown += 1
                    advance("")
        if match["status"] != "finished":
            raise ArenaError(f"Match {match['id']} ended as {match['status']}. Ask for another.")
    if out:
        connection.download(route("matches", match["id"], "replay"), out)
    if as_json:
        say_json(match)
    elif match["status"] == "finished":
        names, wins = {t: team_name(bots) for t, bots in match["teams"].items()}, match["wins"]
        drawn = f", with {match['draws']} drawn" if match["draws"] else ""
        say(f"{names['a']} {wins['a']} - {wins['b']} {names['b']}{drawn}")
        for team, faults in match["faults"].items():
            if faults:
                say(f"{names[team]} forfeited {faults}: arena download {match['id']}")
