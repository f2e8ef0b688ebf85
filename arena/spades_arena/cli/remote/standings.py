"""arena standings"""

from typing import Any

from .. import options
from ..output import say, say_columns, say_json


def standings(
    ladder: options.Ladder = "open", url: options.Url = None, as_json: options.Json = False
) -> None:
    """Show a ladder's ratings."""
    from ..client.connection import route

    rows = list(options.connect(url).each(route("ladders", ladder, "standings")))
    if as_json:
        say_json({"ladder": ladder, "next": None, "results": rows})
        return
    headings = (">Rank", "Bot", ">Elo", "95% interval", "Ranks", ">Games", ">W-D-L", ">Faults", "")
    say_columns(headings, [_cells(row) for row in rows])
    if any(row["provisional"] for row in rows):
        say("\nA provisional bot gets its rank once its interval is narrow enough.")
        say("Until then it stands above only the bots that it is surely ahead of.")


def _cells(row: dict[str, Any]) -> tuple[object, ...]:
    state = "paused" if row["state"] == "paused" else "provisional" if row["provisional"] else ""
    like = row.get("plays_like")
    return (
        row["rank"] or "-",
        f"{row['bot']}@{row['version']}",
        *_rating(row),
        "-".join(
            str(rank) for rank in dict.fromkeys((row["best_rank"], row["worst_rank"])) if rank
        ),
        row["games"],
        f"{row['wins']}-{row['draws']}-{row['losses']}",
        f"{row['fault_rate']:.0%}",
        ", ".join(filter(None, (state, like and f"plays like {like}"))),
    )


def _rating(row: dict[str, Any]) -> tuple[object, str]:
    if row["anchor"]:
        return round(row["elo"]), "fixed"
    if not row["games"]:
        return "-", "no games yet"
    return round(row["elo"]), f"{row['low']:.0f} to {row['high']:.0f}"
