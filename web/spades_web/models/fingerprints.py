"""Each player's answers to the server's secret positions, by which copies are found."""

from typing import Final

from django.db import models
from django.utils.crypto import salted_hmac

from spades_arena.bots.archives.judge_use import judge_hash
from spades_arena.bots.house.catalogue import HOUSE_BOTS, OWNER
from spades_arena.stats.agreement import JUDGE, STARTER

from .bots import Version
from .jobs import Job

REFERENCES: Final = (STARTER, JUDGE, *(f"{OWNER}/{name}" for name in HOUSE_BOTS))
"""The players that anyone can copy."""


class Fingerprint(Job):
    """An upload's. Validation makes it, so it is a job only for one that has none that is valid."""

    version = models.OneToOneField(Version, models.CASCADE, related_name="fingerprint")
    key = models.CharField(max_length=16, help_text="Of the positions that it is for.")
    answers = models.TextField(blank=True)
    files = models.JSONField(default=dict, help_text="Its own files' paths, by their hashes.")

    class Meta:
        app_label = "bots"
        indexes = [models.Index(fields=["status"], name="fingerprints_by_status")]

    def __str__(self) -> str:
        return f"The fingerprint of {self.version}"


class ReferenceFingerprints(models.Model):
    key = models.CharField(max_length=16, unique=True)
    answers = models.JSONField(help_text="By the player's name.")

    class Meta:
        app_label = "bots"

    def __str__(self) -> str:
        return f"The reference fingerprints {self.key}"


def positions_seed() -> str:
    return salted_hmac("fingerprints", "positions", algorithm="sha256").hexdigest()


def positions_key() -> str:
    """It changes with the server's secret key."""
    return _key("")


def references_key() -> str:
    return _key(" ".join([judge_hash(), *(bot.label for bot in HOUSE_BOTS.values())]))


def _key(players: str) -> str:
    return salted_hmac("fingerprints", f"key {players}", algorithm="sha256").hexdigest()[:16]


def reference_answers() -> dict[str, str]:
    """Empty until a worker has first been asked for a fingerprint."""
    found = ReferenceFingerprints.objects.filter(key=references_key()).first()
    return found.answers if found else {}
