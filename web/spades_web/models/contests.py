"""What ladders and tournaments share."""

from dataclasses import astuple, replace
from datetime import datetime
from operator import lt
from typing import Any, Final
from zoneinfo import ZoneInfo

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone

from spades_arena.errors import UsageError
from spades_arena.playing.referee.settings import Clock
from spades_engine import InvalidRulesError, Rules

from .clubs import Club
from .jobs import request_key_field
from .names import is_slug

LARGEST_GROUP: Final = 100
_LONGEST_DESCRIPTION: Final = 5000
_LEAST_STARTUP_MS: Final = 1000


def standard_rules() -> dict[str, Any]:
    return Rules().as_dict()


class JudgeUse(models.TextChoices):
    ALLOWED = "allowed"
    FORBIDDEN = "forbidden"


class RulesAndClock(models.Model):
    """The rules and the clock that games are played under."""

    rule_options = models.JSONField("rules", default=standard_rules)
    decision_ms = models.PositiveIntegerField(default=Clock.decision_ms)
    reserve_ms = models.PositiveIntegerField(default=Clock.reserve_ms)
    startup_ms = models.PositiveIntegerField(default=Clock.startup_ms)

    class Meta:
        abstract = True

    def clean(self) -> None:
        if not isinstance(self.rule_options, dict):
            raise ValidationError('Write the rules as options and values: {"target": 300}')
        try:
            self.rule_options = self.rules.as_dict()
            _ = self.clock
        except (InvalidRulesError, UsageError) as error:
            raise ValidationError(str(error)) from None

    @property
    def rules(self) -> Rules:
        return Rules().with_options(self.rule_options)

    @property
    def rated_rules(self) -> Rules:
        """Where a revoke may stand it can pay, so rated play never lets it."""
        return replace(self.rules, revoke="forfeit")

    @property
    def clock(self) -> Clock:
        return Clock(self.decision_ms, self.reserve_ms, self.startup_ms)

    @property
    def has_tight_clock(self) -> bool:
        """The house bots keep to the usual clock, but may not to a tighter one."""
        return any(map(lt, astuple(self.clock), astuple(Clock())))


class Contest(RulesAndClock):
    """What a ladder and a tournament have in common."""

    slug = models.SlugField(max_length=40, unique=True)
    name = models.CharField(max_length=80)
    description = models.TextField(blank=True, max_length=_LONGEST_DESCRIPTION)
    club = models.ForeignKey(
        Club, models.PROTECT, null=True, blank=True, help_text="If set, it is for members only."
    )
    max_entries = models.PositiveSmallIntegerField(
        null=True, blank=True, validators=[MinValueValidator(1)], help_text="Bots for each owner."
    )
    group_size = models.PositiveSmallIntegerField(
        null=True,
        blank=True,
        validators=[MinValueValidator(2), MaxValueValidator(LARGEST_GROUP)],
        help_text="If set, people may enter in groups of up to this many.",
    )
    deadline = models.DateTimeField(null=True, blank=True)
    time_zone = models.CharField(max_length=64, default="UTC", help_text="To show the deadline in.")
    judge = models.CharField(
        max_length=10, choices=JudgeUse, blank=True, help_text="Whether its bots may use the judge."
    )
    request_key = request_key_field()

    extensions: Any

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.slug

    def clean(self) -> None:
        super().clean()
        self._check_limits()
        self.judge = self.judge or (JudgeUse.FORBIDDEN if self.club else JudgeUse.ALLOWED)
        named = type(self)._default_manager.filter(slug__iexact=self.slug)
        if self.pk is None and is_slug(self.slug) and (taken := named.first()):
            raise ValidationError(
                f"The {self._meta.verbose_name} {taken} already exists, and letter case does not "
                "make a short name different. Choose another."
            )

    def _check_limits(self) -> None:
        """What was stored before there was a limit may stay."""
        stored = type(self)._default_manager.filter(pk=self.pk)
        length = len(self.description)
        if length > _LONGEST_DESCRIPTION and not stored.filter(description=self.description):
            raise ValidationError(
                f"The description has {length:,} characters. "
                f"Shorten it to {_LONGEST_DESCRIPTION:,}."
            )
        if self.startup_ms < _LEAST_STARTUP_MS and not stored.filter(startup_ms=self.startup_ms):
            raise ValidationError(
                f"Not even a house bot can be sure to start in {self.startup_ms} ms. Give the "
                f"start-up at least {_LEAST_STARTUP_MS:,} ms; a Java bot needs several seconds."
            )

    @property
    def forbids_judge(self) -> bool:
        return self.judge == JudgeUse.FORBIDDEN

    @property
    def is_past_deadline(self) -> bool:
        return self.deadline is not None and timezone.now() > self.deadline

    def deadline_for(self, user_id: int | None) -> datetime | None:
        """An extension can only make it later."""
        return self._latest(self.extensions.filter(user=user_id))

    def is_closed_to(self, user_id: int | None, at: datetime | None = None) -> bool:
        deadline = self.deadline_for(user_id)
        return deadline is not None and (at or timezone.now()) > deadline

    @property
    def last_deadline(self) -> datetime | None:
        return self._latest(self.extensions.all())

    @property
    def is_in_extension(self) -> bool:
        """It is closed, but not yet to everyone."""
        return (
            self.is_past_deadline and self.extensions.filter(deadline__gt=timezone.now()).exists()
        )

    def _latest(self, extensions: Any) -> datetime | None:
        return self.deadline and max([self.deadline, *(each.deadline for each in extensions)])

    def text_of(self, moment: datetime | None) -> str:
        if moment is None:
            return ""
        return f"{moment.astimezone(ZoneInfo(self.time_zone)):%Y-%m-%d %H:%M} {self.time_zone}"

    @property
    def deadline_text(self) -> str:
        return self.text_of(self.deadline)
