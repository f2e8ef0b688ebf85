from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandParser
from django.db import transaction

from ....refusals import RefusedError
from ...models import User
from ...tokens import issue_token


class Command(BaseCommand):
    help = "Add a user, and print an API token for them as the last line."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--staff", action="store_true", help="May administer the site.")

    @transaction.atomic
    def handle(self, *args: Any, name: str, staff: bool, **options: Any) -> None:
        user = User(username=name, is_staff=staff, is_superuser=staff)
        user.set_unusable_password()
        try:
            user.full_clean()
        except ValidationError as error:
            raise RefusedError(f"Could not add {name!r}. {error.messages[0]}") from None
        user.save()
        self.stdout.write(f"Added {name}. To sign in: arena admin changepassword {name}")
        self.stdout.write("Their API token, which is shown only now:")
        self.stdout.write(issue_token(user, "adduser"))
