"""The analysis of a match's games, a job for each."""

from django.db import models

from .accounts import User
from .jobs import Job
from .matches import Match


class GameAnalysis(Job):
    match = models.ForeignKey(Match, models.CASCADE, related_name="analyses", db_index=False)
    game = models.PositiveIntegerField()
    sponsor = models.ForeignKey(User, models.PROTECT, related_name="+")
    file = models.CharField(max_length=200, blank=True, help_text="Its name in the file storage.")

    class Meta:
        app_label = "matches"
        constraints = [models.UniqueConstraint("match", "game", name="one_analysis_a_game")]
        indexes = [models.Index(fields=["status"], name="analyses_by_status")]

    def __str__(self) -> str:
        return f"The analysis of match {self.match_id}, game {self.game}"
