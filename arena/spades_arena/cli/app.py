"""Every command, in the order of `arena --help`."""

from typing import Annotated

import typer

from . import (
    bench,
    challenge,
    check,
    compare,
    debug,
    doctor,
    download,
    entering,
    hosting,
    login,
    new,
    owned,
    pack,
    play,
    replay,
    standings,
    submit,
    tournament,
)

app = typer.Typer(
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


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
    debug.debug,
    compare.compare,
    tournament.tournament,
    check.check,
    pack.pack,
    login.login,
    submit.submit,
    standings.standings,
    download.matches,
    download.download,
    challenge.challenge,
    entering.enter,
    entering.withdraw,
    owned.bots,
    owned.activate,
    owned.retire,
    hosting.serve,
    hosting.worker,
    doctor.doctor,
    bench.bench,
):
    app.command()(command)
app.command(
    add_help_option=False,
    context_settings={"allow_extra_args": True, "ignore_unknown_options": True},
)(hosting.admin)
app.add_typer(replay.app, name="replay")
