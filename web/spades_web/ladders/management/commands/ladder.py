from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandParser

from spades_arena.errors import UsageError
from spades_arena.rule_flags import describe_rules, rules_from_flags

from ...editing import save_ladder
from ...models import Ladder

_FIELDS = ("name", "description", "decision_ms", "reserve_ms", "startup_ms", "paused")


class Command(BaseCommand):
    help = "Make a ladder, or change one."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", help="Its name in addresses and in --ladder.")
        parser.add_argument("--name")
        parser.add_argument("--description")
        parser.add_argument("--rules", metavar="NAME", help="standard, short or classic.")
        parser.add_argument("--set", action="append", default=[], metavar="OPTION=VALUE")
        for part in ("decision", "reserve", "startup"):
            parser.add_argument(f"--{part}-ms", type=int, metavar="MS")
        parser.add_argument("--pause", dest="paused", action="store_const", const=True)
        parser.add_argument("--resume", dest="paused", action="store_const", const=False)

    def handle(self, *args: Any, slug: str, **options: Any) -> None:
        ladder = Ladder.objects.filter(slug=slug).first() or Ladder(slug=slug, name=slug)
        rules = rules_from_flags(options["rules"], options["set"], ladder.rules)
        ladder.rule_options = rules.as_dict()
        for field in _FIELDS:
            if options[field] is not None:
                setattr(ladder, field, options[field])
        try:
            ladder.full_clean()
        except ValidationError as error:
            raise UsageError(" ".join(error.messages)) from None
        save_ladder(ladder)
        state = "paused" if ladder.paused else "open for play"
        self.stdout.write(f"The ladder {slug} is {state}. Rules: {describe_rules(rules)}.")
        if rules != ladder.rated_rules:
            self.stdout.write("Its rated games use revoke=forfeit, since a revoke could pay.")
