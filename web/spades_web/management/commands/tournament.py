import json
import tomllib
from dataclasses import asdict
from datetime import date
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser
from django.template.defaultfilters import filesizeformat

from spades_arena.errors import UsageError
from spades_arena.text.decoding import decoded
from spades_arena.text.durations import duration
from spades_arena.text.printable import one_line

from ...actions.tournaments import create_tournament, edit_tournament
from ...config.links import from_the_command_line
from ...models.accounts import User
from ...models.tournaments import Tournament
from ...queries.contest_notices import club_warnings, summary
from ...queries.visibility import find_contest
from ...refusals import RefusedError


class Command(BaseCommand):
    help = "Make the tournament that a TOML file describes. docs/organising.md lists the keys."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE.toml")
        parser.add_argument("--dry-run", action="store_true", help="Only check it and estimate.")
        parser.add_argument(
            "--edit", metavar="SLUG", help="Change this one, which has not started."
        )
        parser.add_argument("--json", dest="as_json", action="store_true")

    def handle(
        self, *args: Any, file: Path, dry_run: bool, edit: str | None, as_json: bool, **_: Any
    ) -> None:
        host = User(is_staff=True)
        stored = find_contest(Tournament, edit, host) if edit else None
        try:
            plan = _read(file)
            warnings = club_warnings(stored, str(plan.get("club", (stored and stored.club) or "")))
            if stored:
                tournament, estimates = edit_tournament(host, stored, plan, dry_run=dry_run)
            else:
                tournament, estimates = create_tournament(host, plan, dry_run=dry_run)
        except RefusedError as error:
            raise RefusedError(f"{file}: {error}") from None
        for warning in warnings:
            self.stderr.write(f"Warning: {one_line(warning)}")
        links = {"url": from_the_command_line(tournament.get_absolute_url())}
        if tournament.club:
            links["invitation"] = from_the_command_line(tournament.club.invitation_path)
        if as_json:
            report = {"slug": tournament.slug, "estimates": list(map(asdict, estimates))}
            self.stdout.write(json.dumps(report | ({} if dry_run else links), indent=2))
            return
        for each in estimates:
            self.stdout.write(
                f"With {each.entrants} bots: up to {each.matches:,} matches in {each.rounds} "
                f"rounds, about {duration(each.seconds)} on {each.workers} "
                f"worker{'s' * (each.workers != 1)}, and {filesizeformat(each.bytes)} of replays."
            )
        self.stdout.write(summary(tournament))
        if dry_run:
            self.stdout.write("Nothing was made, since this is a dry run.")
            return
        start = "now" if tournament.is_past_deadline else f"at {tournament.deadline_text}"
        self.stdout.write(f"{one_line(tournament.name)} starts {start}: {links['url']}")
        if tournament.club:
            self.stdout.write(f"Invitation: {links['invitation']}")


def _read(file: Path) -> dict[str, Any]:
    if not file.is_file():
        raise UsageError(f"{file} is not a file. docs/organising.md has an example to start from.")
    try:
        plan = tomllib.loads(decoded(str(file), file.read_bytes()))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise RefusedError(f"It is not valid TOML: {error}.") from None
    if isinstance(plan.get("deadline"), date):
        plan["deadline"] = plan["deadline"].isoformat()
    return plan
