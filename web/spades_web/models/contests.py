"""What ladders and tournaments share."""

from dataclasses import replace
from typing import Any
from zoneinfo import ZoneInfo

from django.core.exceptions import ValidationError
from django.core.validators import MinValueValidator
from django.db import models
from django.utils import timezone

from spades_arena.errors import UsageError
from spades_arena.referee.settings import Clock
from spades_engine import InvalidRulesError, Rules

from .accounts import Club


def standard_rules() -> dict[str, Any]:
    return Rules().as_dict()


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


class Contest(RulesAndClock):
    """What a ladder and a tournament have in common."""

    slug = models.SlugField(max_length=40, unique=True)
    name = models.CharField(max_length=80)
    description = models.TextField(blank=True, max_length=5000)
    club = models.ForeignKey(
        Club, models.PROTECT, null=True, blank=True, help_text="If set, it is for members only."
    )
    max_entries = models.PositiveSmallIntegerField(
        null=True, blank=True, validators=[MinValueValidator(1)], help_text="Bots for each person."
    )
    deadline = models.DateTimeField(null=True, blank=True)
    time_zone = models.CharField(max_length=64, default="UTC", help_text="To show the deadline in.")

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.slug

    @property
    def is_past_deadline(self) -> bool:
        return self.deadline is not None and timezone.now() > self.deadline

    @property
    def deadline_text(self) -> str:
        if self.deadline is None:
            return ""
        local = self.deadline.astimezone(ZoneInfo(self.time_zone))
        return f"{local:%Y-%m-%d %H:%M} {self.time_zone}"
