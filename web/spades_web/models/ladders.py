"""Ladders and their closed seasons."""

from typing import Any, Final

from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse

from spades_arena.stats.pairings.fixtures import Partners

from .contests import Contest

FIRST_LADDER: Final = "open"


class Ladder(Contest):
    season = models.PositiveIntegerField(default=1, editable=False)
    partners = models.CharField(
        max_length=10,
        choices=[(each.value, each.value) for each in Partners],
        default=Partners.CHOSEN.value,
    )
    paused = models.BooleanField(default=False, help_text="No new matches are made.")
    # The ratings are up to date when these two are equal.
    revision = models.PositiveBigIntegerField(default=0, editable=False)
    fitted_revision = models.PositiveBigIntegerField(default=0, editable=False)
    fitted_at = models.DateTimeField(null=True, editable=False)
    # It gets no matches while its season is being closed. A time, since the closer may die.
    closing_until = models.DateTimeField(null=True, editable=False)

    class Meta:
        app_label = "ladders"

    def get_absolute_url(self) -> str:
        return reverse("standings", args=[self.slug])

    @property
    def is_drawn(self) -> bool:
        return self.partners == Partners.DRAWN

    def clean(self) -> None:
        super().clean()
        stored = Ladder.objects.filter(pk=self.pk).first() if self.pk else None
        changed = stored is not None and (
            stored.rated_rules != self.rated_rules or stored.partners != self.partners
        )
        if changed and self.matches.filter(season=self.season, rated=True).exists():
            raise ValidationError(
                f"The ladder {self.slug} has matches, and one rating cannot mix two sets of "
                "rules, or chosen partners with drawn ones. Pause it and close its season first, "
                "or make a new ladder."
            )


class Season(models.Model):
    """A closed season. Its table is a copy, which nothing later can change."""

    ladder = models.ForeignKey(Ladder, models.PROTECT, related_name="seasons")
    number = models.PositiveIntegerField()
    closed_at = models.DateTimeField(auto_now_add=True)
    rule_options = models.JSONField()
    table = models.JSONField()
    roster = models.JSONField(null=True, help_text="The club's, at the close. For staff only.")

    class Meta:
        app_label = "ladders"
        constraints = [models.UniqueConstraint("ladder", "number", name="one_season_a_number")]

    def __str__(self) -> str:
        return f"Season {self.number} of {self.ladder}"

    def get_absolute_url(self) -> str:
        return reverse("season", args=[self.ladder.slug, self.number])

    @property
    def listed(self) -> list[dict[str, Any]]:
        """Without the members who had no bot in the table."""
        return [row for row in self.table if "bot" in row]
