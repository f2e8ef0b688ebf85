"""A later deadline for one person or group."""

from django.db import models

from .accounts import User
from .ladders import Ladder
from .tournaments import Tournament


class Extension(models.Model):
    """On a ladder, for its current season, or else in a tournament."""

    ladder = models.ForeignKey(Ladder, models.CASCADE, null=True, related_name="extensions")
    tournament = models.ForeignKey(Tournament, models.CASCADE, null=True, related_name="extensions")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    deadline = models.DateTimeField()

    class Meta:
        app_label = "submissions"
        constraints = [
            models.UniqueConstraint("ladder", "user", name="one_extension_a_ladder"),
            models.UniqueConstraint("tournament", "user", name="one_extension_a_tournament"),
        ]

    def __str__(self) -> str:
        return f"{self.user} until {self.deadline}"
