import json
import sys
from dataclasses import asdict
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from spades_arena.errors import UsageError
from spades_arena.text.printable import one_line

from ...actions.ratings import refit_changed
from ...queries.audit import audit


class Command(BaseCommand):
    help = "Check the results, replays, archives and standings. The status is 1 on a fault."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--last", type=int, metavar="N", help="Referee only the N newest replays again."
        )
        parser.add_argument("--json", dest="as_json", action="store_true")

    def handle(self, *args: Any, last: int | None, as_json: bool, **options: Any) -> None:
        if last is not None and not 0 <= last < 2**31:
            raise UsageError(f"--last takes a number of replays, from 0 up, not {last}.")
        refit_changed()
        found = audit(last)
        if as_json:
            self.stdout.write(json.dumps(asdict(found), indent=2))
        else:
            for fault in found.faults:
                self.stdout.write(one_line(fault))
            self.stdout.write(
                f"Matches: {found.matches:,}. Replays: {found.replays:,}. "
                f"Archives: {found.archives:,}. Ladders: {found.ladders:,}. "
                f"Faults: {len(found.faults) or 'none'}."
            )
        if found.faults:
            sys.exit(1)
