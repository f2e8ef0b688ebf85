"""Every command, in the order of `arena --help`."""

from copy import copy
from typing import Annotated

import typer

from .author import check, new, pack, play
from .bench import command as bench
from .host import doctor, server
from .remote import bots, challenge, connect, entries, goals, login, matches, standings, submit
from .workbench import ask, compare, debug, replay, suites, table, tournament, tune

app = typer.Typer(
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def app_for(words: list[str]) -> typer.Typer:
    """Only the command that is named, if one is. Preparing all takes longer than many do to run."""
    for command in app.registered_commands:
        if [getattr(command.callback, "__name__", "")] == words[:1]:
            narrowed = copy(app)
            narrowed.registered_commands, narrowed.registered_groups = [command], []
            return narrowed
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"arena {version('spades-arena')}")
        raise typer.Exit


@app.callback()
def arena(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Print the version.")
    ] = False,
) -> None:
    """Spades Arena: bots in any language play partnership Spades.

    A BOT is a folder, a zip, a tar.gz, a .py file or house/NAME.
    """


for command in (
    new.new,
    play.play,
    table.table,
    debug.debug,
    ask.ask,
    suites.test,
    compare.compare,
    tune.tune,
    tournament.tournament,
    check.check,
    pack.pack,
    login.login,
    submit.submit,
    standings.standings,
    goals.goals,
    matches.matches,
    matches.download,
    challenge.challenge,
    connect.connect,
    entries.enter,
    entries.withdraw,
    bots.bots,
    bots.activate,
    bots.retire,
    server.serve,
    server.worker,
    doctor.doctor,
    bench.bench,
):
    app.command()(command)
app.command(
    add_help_option=False,
    context_settings={"allow_extra_args": True, "ignore_unknown_options": True},
)(server.admin)
app.add_typer(replay.app, name="replay")
