"""What the rechecks of a version's matches have found. docs/security.md explains them."""

from typing import Final

from django.db import models
from django.db.models import F, Q, QuerySet

from spades_arena.stats.betting import PROOF, SUSPICION

from .bots import Version

_MOST_GAMES_AS_A_SUSPECT: Final = 2000

IS_SUSPECT: Final = Q(
    version__rechecks__wealth__gte=SUSPICION,
    rating__wins__lt=_MOST_GAMES_AS_A_SUSPECT - F("rating__draws") - F("rating__losses"),
)
"""Of a ladder's entry. It goes on playing, however well its rating is known."""


class Rechecks(models.Model):
    version = models.OneToOneField(Version, models.CASCADE, related_name="rechecks")
    matches = models.PositiveIntegerField(default=0)
    decisions = models.PositiveBigIntegerField(default=0)
    differences = models.PositiveBigIntegerField(default=0)
    valued = models.PositiveBigIntegerField(default=0)
    gain = models.FloatField(default=0)
    examples = models.JSONField(default=list, help_text="The largest gains, with their matches.")
    winnings = models.JSONField(default=list, help_text="Since staff last reinstated the bot.")
    wealth = models.FloatField(default=1, db_index=True, help_text="What `winnings` come to.")

    class Meta:
        app_label = "bots"

    def __str__(self) -> str:
        return f"The rechecks of {self.version}"

    @property
    def is_proof(self) -> bool:
        return self.wealth >= PROOF

    @property
    def mean_gain(self) -> float:
        return self.gain / max(self.valued, 1)


def with_proof() -> QuerySet[Rechecks]:
    return Rechecks.objects.filter(wealth__gte=PROOF)
