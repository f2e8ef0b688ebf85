"""Bots and their immutable versions."""

from django.db import models
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils import timezone

from spades_arena.bots.archives.judge_use import judge_hash
from spades_arena.bots.house.catalogue import ANCHOR
from spades_arena.stats.agreement import JUDGE_PLAYERS

from .accounts import User
from .names import MAX_NAME, validate_name


class Bot(models.Model):
    owner = models.ForeignKey(User, models.PROTECT, related_name="bots")
    name = models.CharField(max_length=MAX_NAME, validators=[validate_name])
    is_erased = models.BooleanField(default=False, help_text="It stays for its results.")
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
    uploaded_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    language = models.CharField(max_length=20, blank=True, help_text="Only if it is source.")
    program = models.CharField(
        max_length=200, blank=True, help_text="What was built from it, in the file storage."
    )
    program_size = models.PositiveBigIntegerField(default=0)
    program_sha256 = models.CharField(max_length=64, blank=True)
    judge = models.CharField(  # noqa: DJ001
        max_length=64,
        null=True,
        blank=True,
        help_text="The hash of the judge, if it imports one. Null until it is known.",
    )
    renews = models.ForeignKey(
        "self",
        models.PROTECT,
        null=True,
        related_name="renewals",
        help_text="The upload whose files it has, with another judge.",
    )
    plays_like = models.CharField(max_length=40, blank=True, help_text="A house bot or the judge.")

    class Meta:
        app_label = "bots"
        constraints = [models.UniqueConstraint("bot", "number", name="one_version_a_number")]

    def __str__(self) -> str:
        return f"{self.bot}@{self.number}"

    @property
    def upload(self) -> "Version":
        return self.renews or self

    @property
    def is_erased(self) -> bool:
        """Its files and its text are gone, and its games stay."""
        return not self.archive

    @property
    def has_another_judge(self) -> bool:
        """Than the one installed, so that it would not play as it did."""
        return bool(self.judge) and self.judge != judge_hash()

    @property
    def uses_judge(self) -> bool:
        """The house's own bots are no contestants, so they may."""
        return bool(self.judge or self.plays_like in JUDGE_PLAYERS) and not self.bot.owner.is_house

    @property
    def needs_build(self) -> bool:
        return bool(self.language) and not self.program

    @property
    def is_anchor(self) -> bool:
        return self.bot.owner.is_house and (self.bot.name, self.number) == ANCHOR
