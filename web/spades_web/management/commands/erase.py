from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from ...actions.erasure import erase_person
from ...actions.redactions import redact_all_files
from ...queries.accounts import find_user


class Command(BaseCommand):
    help = "Erase a person's name, email, ID, code, notes and logs, for good."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        erase_person(find_user(name))
        redact_all_files()
        self.stdout.write(
            f"Erased {name}. Earlier backups and the server's log may still name them."
        )
