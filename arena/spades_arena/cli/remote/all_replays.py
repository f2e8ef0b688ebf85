"""arena download --all"""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Final

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from spades_arena.text.printable import one_line

from ..client.connection import Connection, NotFoundError, route

_PAGE: Final = 1000


def download_all(connection: Connection, folder: Path, **query: object) -> dict[str, Any]:
    """A file has its name only once it is whole, so the folder itself says where to resume.

    The matches are listed twice, to count them and to fetch them, so that no list is ever held.
    """

    def matches() -> Iterator[Any]:
        return connection.each(
            "matches/", **query, has_replay="true", status="finished", limit=_PAGE
        )

    total = sum(match["games_played"] for match in matches())
    done = dict.fromkeys(("saved", "already_there", "gone", "games"), 0)
    folder.mkdir(parents=True, exist_ok=True)
    console, partial = Console(stderr=True), folder / f".{os.getpid()}.download"
    with Progress(*Progress.get_default_columns(), MofNCompleteColumn(), console=console) as bar:
        task = bar.add_task("Games", total=total)
        for match in matches():
            path = folder / f"match-{int(match['id'])}.json.gz"
            try:
                if not (is_there := path.exists()):
                    connection.download(
                        route("matches", match["id"], "replay") + "?bare=true", partial
                    )
                    partial.replace(path)
            except NotFoundError as error:
                done["gone"] += 1
                console.print(one_line(str(error)), markup=False)
            else:
                done["already_there" if is_there else "saved"] += 1
                done["games"] += match["games_played"]
            bar.advance(task, match["games_played"])
    return {"folder": str(folder), **done}
