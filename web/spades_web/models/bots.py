"""Bots and their immutable versions."""

from django.db import models
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils import timezone

from spades_arena.bots.house.catalogue import ANCHOR

from .accounts import User
from .names import MAX_NAME, validate_name


class Bot(models.Model):
    owner = models.ForeignKey(User, models.PROTECT, related_name="bots")
    name = models.CharField(max_length=MAX_NAME, validators=[validate_name])
    disqualified = models.BooleanField(default=False, help_text="Its games count for no rating.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        app_label = "bots"
        constraints = [models.UniqueConstraint("owner", Lower("name"), name="one_bot_a_name")]

    def __str__(self) -> str:
        return f"{self.owner.username}/{self.name}"

    def get_absolute_url(self) -> str:
        return reverse("bot", args=[self.owner.username, self.name])

    def is_rival_of(self, other: "Bot") -> bool:
        """An owner's bots could throw games to each other. The house's are trusted not to."""
        return self.owner_id != other.owner_id or self.owner.is_house


class Version(models.Model):
    """One upload. Its archive never changes, and nor does its program once that is built."""

    bot = models.ForeignKey(Bot, models.PROTECT, related_name="versions")
    number = models.PositiveIntegerField()
    archive = models.CharField(max_length=200, help_text="Its name in the file storage.")
    file_name = models.CharField(max_length=200, help_text="As it was uploaded.")
    size = models.PositiveBigIntegerField()
    sha256 = models.CharField(max_length=64)
    uploaded_at = models.DateTimeField(default=timezone.now, help_text="When it began to arrive.")
    language = models.CharField(max_length=20, blank=True, help_text="Only if it is source.")
    program = models.CharField(
        max_length=200, blank=True, help_text="What was built from it, in the file storage."
    )
    program_size = models.PositiveBigIntegerField(default=0)
    program_sha256 = models.CharField(max_length=64, blank=True)

    class Meta:
        app_label = "bots"
        constraints = [models.UniqueConstraint("bot", "number", name="one_version_a_number")]

    def __str__(self) -> str:
        return f"{self.bot}@{self.number}"

    @property
    def needs_build(self) -> bool:
        return bool(self.language) and not self.program

    @property
    def is_anchor(self) -> bool:
        return self.bot.owner.is_house and (self.bot.name, self.number) == ANCHOR
