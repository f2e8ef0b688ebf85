from typing import Any

from django.core.management.base import BaseCommand, CommandParser
from django.db import transaction

from spades_arena.errors import UsageError
from spades_arena.text.rule_flags import describe_rules, rules_from_flags

from ....clubs.membership import club_named
from ....contests.deadlines import read_deadline
from ....links import from_the_command_line
from ....refusals import RefusedError
from ...editing import save_ladder
from ...models import Ladder
from ...seasons import close_season

_FIELDS = ("name", "description", "decision_ms", "reserve_ms", "startup_ms", "paused")


class Command(BaseCommand):
    help = "Make a ladder, change one, or close its season."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", help="Its name in addresses and in --ladder.")
        parser.add_argument("--name")
        parser.add_argument("--description")
        parser.add_argument("--rules", metavar="NAME", help="standard, short or classic.")
        parser.add_argument("--set", action="append", default=[], metavar="OPTION=VALUE")
        for part in ("decision", "reserve", "startup"):
            parser.add_argument(f"--{part}-ms", type=int, metavar="MS")
        parser.add_argument("--club", help="For this club's members only. '' makes it public.")
        parser.add_argument("--max-entries", type=int, help="Bots a person. 0 lifts the limit.")
        parser.add_argument("--deadline", help="No uploads after it. '' removes it.")
        parser.add_argument("--time-zone", default="", help="The deadline's, as Europe/Paris.")
        parser.add_argument("--pause", dest="paused", action="store_const", const=True)
        parser.add_argument("--resume", dest="paused", action="store_const", const=False)
        parser.add_argument(
            "--close-season", action="store_true", help="Before any other change is made."
        )

    def handle(self, *args: Any, slug: str, **options: Any) -> None:
        ladder = Ladder.objects.filter(slug=slug).first() or Ladder(slug=slug, name=slug)
        if options["close_season"] and ladder.pk is None:
            raise UsageError(f"There is no ladder {slug!r}, so it has no season to close.")
        try:
            with transaction.atomic():
                closed = close_season(ladder) if options["close_season"] else None
                _change(ladder, options)
        except RefusedError as error:
            raise UsageError(str(error)) from None
        if closed:
            self.stdout.write(f"{closed} is closed, and season {ladder.season} is open.")
        state = "paused" if ladder.paused else "open for play"
        self.stdout.write(f"The ladder {slug} is {state}. Rules: {describe_rules(ladder.rules)}.")
        if ladder.rules != ladder.rated_rules:
            self.stdout.write("Its rated games use revoke=forfeit, since a revoke could pay.")
        if ladder.club:
            self.stdout.write(f"Invitation: {from_the_command_line(ladder.club.invitation_path)}")


def _change(ladder: Ladder, options: dict[str, Any]) -> None:
    ladder.rule_options = rules_from_flags(options["rules"], options["set"], ladder.rules).as_dict()
    for field in _FIELDS:
        if options[field] is not None:
            setattr(ladder, field, options[field])
    if options["club"] is not None:
        ladder.club = club_named(options["club"])
    if options["max_entries"] is not None:
        ladder.max_entries = options["max_entries"] or None
    if options["deadline"] is not None:
        ladder.deadline, ladder.time_zone = read_deadline(options["deadline"], options["time_zone"])
    elif options["time_zone"]:
        _, ladder.time_zone = read_deadline("", options["time_zone"])
    save_ladder(ladder)
