"""What earns marks on a ladder."""

from django.db import models

from .bots import Bot
from .ladders import Ladder


class Goal(models.Model):
    """To beat a house bot in `percent` of games, or else to be in the `top` so many."""

    ladder = models.ForeignKey(Ladder, models.CASCADE, related_name="goals")
    opponent = models.ForeignKey(Bot, models.PROTECT, null=True, related_name="+")
    percent = models.PositiveSmallIntegerField(default=0)
    top = models.PositiveIntegerField(default=0)
    marks = models.PositiveIntegerField()
    decided_revision = models.PositiveBigIntegerField(
        null=True, help_text="The ladder's, when it was last seen to need no more games."
    )

    class Meta:
        app_label = "ladders"

    def __str__(self) -> str:
        return f"{self.task}: {self.marks} mark{'s' * (self.marks != 1)}"

    @property
    def task(self) -> str:
        return (
            f"beat {self.opponent} in {self.percent}% of games"
            if self.opponent
            else f"top {self.top}"
        )
