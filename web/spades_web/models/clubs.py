"""Clubs and classes, a class's roster, and the groups that people work in."""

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
    pseudonyms = models.BooleanField(default=False, help_text="Each member plays under an alias.")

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
    group = models.CharField(max_length=80, blank=True, help_text="A group's `title`.")
    invitation = models.CharField(max_length=40, unique=True, default=new_invitation)
    user = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")

    removed = models.ForeignKey(
        User, models.PROTECT, null=True, related_name="+", help_text="Its email no longer joins it."
    )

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


class Group(models.Model):
    """People who own bots together, in a club's contests or in one public contest.

    A pseudonym is a group of one, so no label, match or replay ever holds its member's name.
    """

    owner = models.OneToOneField(User, models.PROTECT, primary_key=True, related_name="group")
    members = models.ManyToManyField(User, related_name="own_groups")
    club = models.ForeignKey(Club, models.PROTECT, null=True, related_name="+")
    ladder = models.ForeignKey("ladders.Ladder", models.PROTECT, null=True, related_name="+")
    tournament = models.ForeignKey(
        "tournaments.Tournament", models.PROTECT, null=True, related_name="+"
    )
    title = models.CharField(max_length=80, blank=True, help_text="What the roster calls it.")
    is_alias = models.BooleanField(default=False)
    invitation = models.CharField(  # noqa: DJ001
        max_length=40, unique=True, null=True, help_text="None if staff choose its members."
    )

    class Meta:
        app_label = "clubs"

    def __str__(self) -> str:
        return self.owner.username

    @property
    def invitation_path(self) -> str:
        return reverse("join-group", args=[self.invitation]) if self.invitation else ""
