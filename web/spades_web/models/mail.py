"""Mail that waits for the scheduler to send it."""

from django.db import models
from django.utils import timezone


class Mail(models.Model):
    to = models.CharField(max_length=254)
    subject = models.CharField(max_length=200)
    body = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)
    not_before = models.DateTimeField(default=timezone.now)
    last_failure = models.TextField(blank=True)

    class Meta:
        app_label = "work"

    def __str__(self) -> str:
        return f"Mail {self.pk}"
