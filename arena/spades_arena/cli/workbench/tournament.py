"""arena tournament"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Final

import typer

from spades_arena.errors import UsageError
from spades_arena.stats.pairings.fixtures import Format, Partners

from .. import options
from ..flag_groups import with_flag_groups
from ..match_flags import MatchFlags
from ..output import progress_bar, say_json

if TYPE_CHECKING:
    from spades_arena.bots.sources import UnpackedBots
    from spades_arena.playing.referee.settings import MatchSettings
    from spades_arena.sandbox.process import Launcher

_FILLERS: Final = ("textbook", "novice", "search")


@with_flag_groups
def tournament(
    names: Annotated[
        list[str],
        typer.Argument(metavar="BOT...", help="Each a BOT, or BOT+BOT. The top seed comes first."),
    ],
    format: Annotated[Format, typer.Option(help="Who meets whom.")] = Format.ROUND_ROBIN,
    partners: Annotated[
        Partners, typer.Option(help="Drawn: tables of four bots play all three partnerships.")
    ] = Partners.CHOSEN,
    pairs: Annotated[int, typer.Option(help="Pairs of games in each fixture.")] = 10,
    rounds: Annotated[
        int | None,
        typer.Option(min=1, help="For swiss or drawn partners. The default suits the field."),
    ] = None,
    extra_pairs: Annotated[
        int | None,
        typer.Option(min=0, help="The most that a level knockout fixture adds; 10 by default."),
    ] = None,
    seed: options.Seed = None,
    tables: options.Tables = 32,
    cores: options.Cores = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Save every replay in this folder.")
    ] = None,
    *,
    flags: MatchFlags,
    as_json: options.Json = False,
) -> None:
    """Play a tournament on this machine."""
    from spades_arena.playing.matches.tournament import LocalTournament, PlayedFixture
    from spades_arena.stats.pairings.schedule import EXTRA_PAIRS, Schedule

    from .tournament_summary import say_tournament, tournament_json

    is_drawn = partners is Partners.DRAWN
    if is_drawn and format is not Format.ROUND_ROBIN:
        raise UsageError(f"Drawn partners are rated bot by bot, so drop --format {format}.")
    if rounds is not None and format is not Format.SWISS and not is_drawn:
        raise UsageError(f"--rounds is for swiss, not {format}. Drop it, or change --format.")
    if extra_pairs is not None and not format.is_knockout:
        raise UsageError(
            f"--extra-pairs is for knockouts: in {format} a fixture may be drawn. Drop it."
        )
    schedule = None if is_drawn else Schedule(format, len(names), rounds)
    settings = flags.settings(pairs, seed, tables)

    with flags.unpacked_bots() as unpacked:
        field = [unpacked.team(name) for name in names]
        launcher = flags.launcher()
        if out is not None:
            _make_folder(out)
        cores = options.cores_or_all(cores)
        if schedule is None:
            _play_drawn(unpacked, names, rounds, settings, launcher, out, cores, as_json)
            return
        extra = EXTRA_PAIRS if extra_pairs is None else extra_pairs
        event = LocalTournament(field, schedule, settings, launcher, extra, out)
        with progress_bar(schedule.most_fixtures, "fixtures") as advance:

            def count(played: PlayedFixture) -> None:
                if played.matches:
                    advance(f"round {played.result.fixture.round}")

            results = event.play(cores, count)
    if as_json:
        say_json(tournament_json(event, names, results))
    else:
        say_tournament(event, names, results)


def _play_drawn(
    unpacked: "UnpackedBots",
    names: list[str],
    rounds: int | None,
    settings: "MatchSettings",
    launcher: "Launcher",
    out: Path | None,
    cores: int,
    as_json: bool,
) -> None:
    from spades_arena.bots.house.catalogue import ANCHOR, OWNER, house_bot
    from spades_arena.bots.sources import split_team
    from spades_arena.playing.matches.drawn_tournament import DrawnTournament
    from spades_arena.stats.pairings.drawn import draw_tables

    from .drawn_summary import drawn_json, say_drawn

    if team := next((name for name in names if split_team(name) != (name, name)), None):
        raise UsageError(f"With drawn partners each BOT is one bot, and {team} is a team.")
    tables = draw_tables(len(names), rounds, settings.seed)
    seats = 1 + max(bot for each in tables for table in each for bot in table)
    fillers = sorted(_FILLERS, key=lambda name: f"{OWNER}/{name}" in names)
    names = [*names, *(f"{OWNER}/{name}" for name in fillers)][:seats]
    own = [bot and (bot.name, bot.version) for bot in map(house_bot, names)]
    anchor = own.index(ANCHOR) if ANCHOR in own else None
    event = DrawnTournament(list(map(unpacked.program, names)), tables, settings, launcher, out)
    with progress_bar(len(event.seatings), "matches") as advance:
        results = event.play(cores, lambda: advance(""))
    if as_json:
        say_json(drawn_json(event, names, anchor, results))
    else:
        say_drawn(event, names, anchor, results)


def _make_folder(out: Path) -> None:
    try:
        out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UsageError(f"{out} cannot be a folder ({error.strerror}). Change --out.") from None
    options.check_writable(out / "round-1.json.gz")
