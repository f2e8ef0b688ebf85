from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from ...actions.accounts import add_user_with_token
from ...refusals import RefusedError


class Command(BaseCommand):
    help = "Add a user, and print an API token for them as the last line."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--staff", action="store_true", help="May administer the site.")

    def handle(self, *args: Any, name: str, staff: bool, **options: Any) -> None:
        try:
            token = add_user_with_token(name, staff=staff)
        except RefusedError as error:
            raise RefusedError(f"Could not add {name!r}. {error}") from None
        self.stdout.write(f"Added {name}. For a link that sets a password: arena admin link {name}")
        self.stdout.write("Their API token, which is shown only now:")
        self.stdout.write(token)
