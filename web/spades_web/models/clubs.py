"""Clubs and classes, and a class's roster."""

import secrets
from collections.abc import Mapping
from types import MappingProxyType

from django.db import models
from django.urls import reverse

from .accounts import User


def new_invitation() -> str:
    return secrets.token_urlsafe(18)


class Club(models.Model):
    """One invitation admits a member to all of its ladders and tournaments."""

    slug = models.SlugField("name", max_length=40, unique=True)
    invitation = models.CharField(max_length=40, unique=True, default=new_invitation)
    members = models.ManyToManyField(User, related_name="clubs", blank=True)

    class Meta:
        app_label = "clubs"

    def __str__(self) -> str:
        return self.slug

    @property
    def invitation_path(self) -> str:
        return reverse("join", args=[self.invitation])


class Student(models.Model):
    """A line of a roster, which only staff see. Whoever opens its invitation becomes its `user`."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="students")
    name = models.CharField(max_length=200)
    student_id = models.CharField(max_length=64, blank=True)
    email = models.CharField(max_length=254, blank=True)
    invitation = models.CharField(max_length=40, unique=True, default=new_invitation)
    user = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")

    was: Mapping[str, str] = MappingProxyType({})
    """After an import, the old values of the fields that it changed."""

    class Meta:
        app_label = "clubs"
        constraints = [models.UniqueConstraint("club", "user", name="one_student_a_member")]

    def __str__(self) -> str:
        return self.name

    @property
    def invitation_path(self) -> str:
        return reverse("join", args=[self.invitation])
