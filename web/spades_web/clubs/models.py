import secrets

from django.db import models
from django.urls import reverse

from ..accounts.models import User


def new_invitation() -> str:
    return secrets.token_urlsafe(18)


class Club(models.Model):
    """One invitation admits a member to all of its ladders and tournaments."""

    slug = models.SlugField("name", max_length=40, unique=True)
    invitation = models.CharField(max_length=40, unique=True, default=new_invitation)
    members = models.ManyToManyField(User, related_name="clubs", blank=True)

    def __str__(self) -> str:
        return self.slug

    @property
    def invitation_path(self) -> str:
        return reverse("join", args=[self.invitation])
