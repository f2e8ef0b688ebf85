from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from spades_arena.errors import UsageError
from spades_arena.stats.pairings.fixtures import Partners
from spades_arena.text.printable import one_line
from spades_arena.text.rule_flags import describe_rules, rules_from_flags

from ...actions.deadlines import read_deadline
from ...actions.goals import set_goals
from ...actions.ladders import change_ladder
from ...config.links import from_the_command_line
from ...models.contests import JudgeUse
from ...models.ladders import Ladder
from ...queries.contest_notices import club_warnings, deadline_warnings, summary
from ...queries.marking import Marking
from ...queries.standings import ladder_or_new
from ...refusals import RefusedError

_FIELDS = "name description partners judge decision_ms reserve_ms startup_ms paused".split()


class Command(BaseCommand):
    help = "Make a ladder, change one, or close its season."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", help="Its name in addresses and in --ladder.")
        parser.add_argument("--name")
        parser.add_argument("--description")
        parser.add_argument(
            "--partners",
            type=str.lower,
            choices=[each.value for each in Partners],
            help="chosen: a bot is its own partner. drawn: four bots play every partnership.",
        )
        parser.add_argument(
            "--judge",
            type=str.lower,
            choices=JudgeUse.values,
            help="Whether bots may use spades_arena.judge. A club's new ladder forbids it.",
        )
        parser.add_argument("--rules", metavar="NAME", help="standard, short or classic.")
        parser.add_argument("--set", action="append", default=[], metavar="OPTION=VALUE")
        for part in ("decision", "reserve", "startup"):
            parser.add_argument(f"--{part}-ms", type=int, metavar="MS")
        parser.add_argument("--club", help="For this club's members only. '' makes it public.")
        parser.add_argument("--max-entries", type=int, help="Bots an owner. 0 lifts the limit.")
        parser.add_argument("--group-size", type=int, help="The largest group. 1 means no groups.")
        parser.add_argument(
            "--goal",
            action="append",
            help="As 'beat house/novice in 60%% of games: 40 marks', or 'top 3: 10 marks'. "
            "Repeat it for each goal; they replace any before. '' removes them.",
        )
        parser.add_argument("--deadline", help="No uploads after it. '' removes it.")
        parser.add_argument("--time-zone", default="", help="The deadline's, as Europe/Paris.")
        parser.add_argument("--pause", dest="paused", action="store_const", const=True)
        parser.add_argument("--resume", dest="paused", action="store_const", const=False)
        parser.add_argument(
            "--close-season", action="store_true", help="Before any other change is made."
        )

    def handle(self, *args: Any, slug: str, **options: Any) -> None:
        ladder = ladder_or_new(slug)
        if options["close_season"] and ladder.pk is None:
            raise UsageError(f"There is no ladder {slug!r}, so it has no season to close.")
        try:
            changes = _changes(ladder, options)
            warnings = _warnings(ladder, changes)
            closed = change_ladder(ladder, changes, close_season_first=options["close_season"])
        except RefusedError as error:
            raise UsageError(str(error)) from None
        if closed:
            self.stdout.write(f"{closed} is closed, and season {ladder.season} is open.")
        state = "paused" if ladder.paused else "open for play"
        self.stdout.write(f"The ladder {ladder} is {state}. Rules: {describe_rules(ladder.rules)}.")
        self.stdout.write(summary(ladder))
        if ladder.is_drawn:
            self.stdout.write("Its partners are drawn, and each bot is rated by itself.")
        for warning in warnings:
            self.stderr.write(f"Warning: {one_line(warning)}")
        if ladder.rules != ladder.rated_rules:
            self.stdout.write("Its rated games use revoke=forfeit, since a revoke could pay.")
        if ladder.club:
            self.stdout.write(f"Invitation: {from_the_command_line(ladder.club.invitation_path)}")
        try:
            goals = (
                Marking(ladder).goals
                if options["goal"] is None
                else set_goals(ladder, options["goal"])
            )
        except RefusedError as error:
            raise UsageError(f"The ladder is saved, but its goals are not. {error}") from None
        for goal in goals:
            self.stdout.write(f"Goal: {goal}")


def _changes(ladder: Ladder, options: dict[str, Any]) -> dict[str, Any]:
    new = {field: options[field] for field in (*_FIELDS, "club") if options[field] is not None}
    new["rule_options"] = rules_from_flags(options["rules"], options["set"], ladder.rules).as_dict()
    if options["max_entries"] is not None:
        new["max_entries"] = options["max_entries"] or None
    if options["group_size"] is not None:
        new["group_size"] = None if options["group_size"] in (0, 1) else options["group_size"]
    if options["deadline"] is not None:
        # A zone that was chosen before still holds. UTC may be only the default.
        zone = options["time_zone"] or ladder.time_zone.removeprefix("UTC")
        new["deadline"], new["time_zone"] = read_deadline(options["deadline"], zone)
    elif options["time_zone"]:
        _, new["time_zone"] = read_deadline("", options["time_zone"])
    return new


def _warnings(ladder: Ladder, changes: dict[str, Any]) -> list[str]:
    """Only said, since a script cannot be asked."""
    stored = ladder if ladder.pk else None
    found = club_warnings(stored, changes.get("club", str(ladder.club or "")))
    return found + deadline_warnings(
        stored, changes.get("deadline"), changes.get("time_zone", "UTC")
    )
