"""The flags of every command that plays bots on this machine, and what they come to."""

import secrets
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Annotated

import typer

from spades_arena.errors import UsageError

from . import options

if TYPE_CHECKING:
    from spades_arena.bots.sources import UnpackedBots
    from spades_arena.playing.referee.settings import MatchSettings
    from spades_arena.sandbox.process import Launcher

    from .client.terms import Terms


@dataclass
class TableFlags:
    rule_set: Annotated[
        str | None,
        typer.Option("--rules", metavar="NAME", help="standard (the default), short or classic."),
    ] = None
    changes: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="OPTION=VALUE", help="Change one rule. May be repeated."),
    ] = None
    decision_ms: Annotated[
        int | None, typer.Option(metavar="MS", help="CPU time for each decision; 50 by default.")
    ] = None
    reserve_ms: Annotated[
        int | None, typer.Option(metavar="MS", help="CPU time in reserve for each table; 2000.")
    ] = None
    startup_ms: Annotated[
        int | None, typer.Option(metavar="MS", help="CPU time to start; 10000.")
    ] = None
    sandbox: options.Sandbox = None
    build: options.Build = False

    def _before_changes(self) -> "Terms":
        return options.terms_from(None, None)

    @cached_property
    def terms(self) -> "Terms":
        from spades_arena.text.rule_flags import rules_from_flags

        terms = self._before_changes()
        given = {name: ms for name in vars(terms.clock) if (ms := getattr(self, name)) is not None}
        rules = rules_from_flags(self.rule_set, self.changes or (), terms.rules)
        return replace(terms, rules=rules, clock=replace(terms.clock, **given))

    def settings(self, pairs: int, seed: str | None, tables: int) -> "MatchSettings":
        from spades_arena.playing.referee.settings import MatchSettings

        seed = secrets.token_hex(6) if seed is None else seed
        return MatchSettings(pairs, self.terms.rules, seed, tables, self.terms.clock)

    def unpacked_bots(self) -> "UnpackedBots":
        from spades_arena.bots.sources import UnpackedBots

        return UnpackedBots(options.builder_for(self.build, self.terms))

    def launcher(self) -> "Launcher":
        return options.launcher_for(self.sandbox, self.terms)


@dataclass
class MatchFlags(TableFlags):
    ladder: options.LadderTerms = None
    url: options.Url = None

    def _before_changes(self) -> "Terms":
        if self.ladder and self.rule_set:
            raise UsageError(
                "--ladder brings its own rules. Drop --rules, or use --set to change one."
            )
        return options.terms_from(self.ladder, self.url)
