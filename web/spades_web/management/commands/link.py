from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from ...config.links import from_the_command_line
from ...queries.accounts import find_user, password_path


class Command(BaseCommand):
    help = "Print a one-time link at which a user sets a password. It lasts three days."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        self.stdout.write(from_the_command_line(password_path(find_user(name))))
