from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from spades_arena.errors import UsageError

from ...actions.results import prune_replays


class Command(BaseCommand):
    help = "Remove the replays of old matches. No result or rating changes."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--days", type=int, required=True, help="Keep this many days' worth.")

    def handle(self, *args: Any, days: int, **options: Any) -> None:
        if not 0 <= days <= 36500:
            raise UsageError(f"--days must be from 0 to 36500, not {days}.")
        self.stdout.write(f"Removed {prune_replays(days)} replays.")
