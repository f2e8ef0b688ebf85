"""The host's privacy notice, and the stored files that a rename or an erasure has yet to reach."""

from django.db import models

from .matches import Match


class PrivacyNotice(models.Model):
    """There is at most one."""

    text = models.TextField(max_length=50_000)

    class Meta:
        app_label = "work"

    def __str__(self) -> str:
        return "The privacy notice"


class Redaction(models.Model):
    """A match whose files must be written again, or else a file that must go."""

    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="redactions")
    file = models.CharField(max_length=200, blank=True)

    class Meta:
        app_label = "work"

    def __str__(self) -> str:
        return f"The redaction of {self.file or self.match_id}"
