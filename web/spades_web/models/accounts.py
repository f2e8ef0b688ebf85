"""Owners, who are people or groups, and people's API tokens."""

from typing import ClassVar

from django.contrib.auth.models import AbstractUser
from django.contrib.auth.models import UserManager as DjangoUserManager
from django.db import models
from django.db.models.functions import Lower

from spades_arena.bots.house.catalogue import OWNER

from .names import MAX_NAME, NAME_RULE, validate_name

TAKEN = "That name is taken. Letter case does not make a name different."


class UserManager(DjangoUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username__iexact=username)


class User(AbstractUser):
    """Whoever can own bots. A group has a row too, so that every rule for an owner holds for it."""

    username = models.CharField(
        "name",
        max_length=MAX_NAME,
        unique=True,
        validators=[validate_name],
        help_text=NAME_RULE,
        error_messages={"unique": TAKEN},
    )
    is_group = models.BooleanField(default=False, help_text="It cannot sign in. Its members do.")
    is_erased = models.BooleanField(default=False, help_text="It stays for its bots' results.")

    objects: ClassVar[UserManager] = UserManager()
    REQUIRED_FIELDS: ClassVar[list[str]] = []

    class Meta:
        app_label = "accounts"
        constraints = [
            models.UniqueConstraint(
                Lower("username"), name="one_user_a_name", violation_error_message=TAKEN
            )
        ]

    @property
    def is_house(self) -> bool:
        """The built-in bots' owner. It exists from the first start, and cannot sign in."""
        return self.username == OWNER


class Token(models.Model):
    """Only a hash is kept. The secret is 160 random bits, so a fast hash is enough.

    The REST framework's own token is stored in the clear, and a person has only one. Knox finds a
    token by its first characters, which we never stored, so it could not open the existing ones.
    """

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True)
    hint = models.CharField(max_length=4, help_text="The secret's last characters.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        app_label = "accounts"

    def __str__(self) -> str:
        return f"{self.name} (…{self.hint})"


class Usage(models.Model):
    """How often something was done in the current window of a rate limit."""

    key = models.CharField(max_length=64, primary_key=True)
    count = models.PositiveIntegerField(default=0)
    ends_at = models.DateTimeField(db_index=True)

    class Meta:
        app_label = "accounts"

    def __str__(self) -> str:
        return f"{self.count} until {self.ends_at}"
