"""Which bots are on a ladder, and which of them play.

No state is stored. Each fact that bears on it has a field of its own, which only its own actor
writes, so undoing one restores what was there and nobody can undo another's. Only staff may act for
an owner, as when a reinstated bot would pass the entry limit and so stays retired.

| The fact           | Its field                | Written by                             |
| ------------------ | ------------------------ | -------------------------------------- |
| The owner's wish   | `Enrolment.wish`         | the owner                              |
| The chosen version | `Enrolment.version`      | the owner, an upload, or a fallback    |
| A pause for faults | `Entry.fault_pause`      | a result; the owner may lift it        |
| A late upload      | `Enrolment.late_version` | a deadline or an extension that moves  |
| Staff's order      | `Enrolment.staff_order`  | staff                                  |
| Not a member now   | `Enrolment.left_club`    | a change of club or of group           |
| A sanctioned bot   | `Bot.disqualified`       | staff                                  |
| A sanctioned owner | `User.is_active`         | staff                                  |
"""

from typing import ClassVar, Final

from django.db import models
from django.db.models import Case, F, Q, Value, When

from spades_arena.bots.house.catalogue import ANCHOR, OWNER

from .bots import Bot, Version
from .ladders import Ladder


class EntryState(models.TextChoices):
    ACTIVE = "active"
    PAUSED = "paused"
    REPLACED = "replaced"
    RETIRED = "retired"


LISTED: Final = (EntryState.ACTIVE, EntryState.PAUSED)


class Wish(models.TextChoices):
    PLAYING = "playing"
    PAUSED = "paused"
    RETIRED = "retired"


class Enrolment(models.Model):
    """A bot on a ladder, whichever of its versions plays there."""

    ladder = models.ForeignKey(Ladder, models.PROTECT, related_name="enrolments")
    bot = models.ForeignKey(Bot, models.PROTECT, related_name="enrolments")
    version = models.ForeignKey(Version, models.PROTECT, related_name="+")
    wish = models.CharField(max_length=10, choices=Wish, default=Wish.PLAYING)
    staff_order = models.CharField(max_length=10, choices=Wish, default=Wish.PLAYING)
    left_club = models.BooleanField(default=False)
    late_version = models.ForeignKey(
        Version, models.PROTECT, null=True, related_name="+", help_text="Chosen, but now too late."
    )

    class Meta:
        app_label = "ladders"
        constraints = [models.UniqueConstraint("ladder", "bot", name="one_enrolment_a_bot")]

    def __str__(self) -> str:
        return f"{self.bot} on {self.ladder}"


def _either_wants(wish: Wish) -> Q:
    return Q(enrolment__wish=wish) | Q(enrolment__staff_order=wish)


# The house cannot sign in either, but that is no sanction.
_SUSPENDED: Final = Q(bot__owner__is_active=False) & ~Q(bot__owner__username=OWNER)
_STATE: Final = Case(
    When(~Q(version=F("enrolment__version")), then=Value(EntryState.REPLACED.value)),
    When(version=F("enrolment__late_version"), then=Value(EntryState.RETIRED.value)),
    When(
        _either_wants(Wish.RETIRED) | Q(enrolment__left_club=True) | Q(bot__disqualified=True),
        then=Value(EntryState.RETIRED.value),
    ),
    When(
        _either_wants(Wish.PAUSED) | ~Q(fault_pause="") | _SUSPENDED,
        then=Value(EntryState.PAUSED.value),
    ),
    default=Value(EntryState.ACTIVE.value),
)
IS_LISTED: Final = Q(state__in=LISTED)
"""The entries that the standings show."""
IS_PLAYING: Final = Q(state=EntryState.ACTIVE)
IS_ANCHOR: Final = Q(bot__owner__username=OWNER, bot__name=ANCHOR[0], version__number=ANCHOR[1])


class _WithState(models.Manager["Entry"]):
    def get_queryset(self) -> models.QuerySet["Entry"]:
        return super().get_queryset().annotate(**{"state": _STATE})  # noqa: PIE804 - For mypy.


class Entry(models.Model):
    """A version on a ladder. Whatever its state, its games stay in the fit."""

    ladder = models.ForeignKey(Ladder, models.PROTECT, related_name="entries")
    version = models.ForeignKey(Version, models.PROTECT, related_name="entries")
    bot = models.ForeignKey(Bot, models.PROTECT, related_name="entries")
    enrolment = models.ForeignKey(Enrolment, models.PROTECT, related_name="entries")
    fault_pause = models.TextField(blank=True, help_text="Why its faults paused it, if they did.")
    faulty_streak = models.PositiveSmallIntegerField(default=0)
    seconds_per_game = models.FloatField(null=True, blank=True)  # Its own CPU time, as a team.
    created_at = models.DateTimeField(auto_now_add=True)

    objects: ClassVar[_WithState] = _WithState()
    state: str
    """An `EntryState`, which every query works out. `refresh_from_db` leaves it as it was."""

    class Meta:
        app_label = "ladders"
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint("ladder", "version", name="one_entry_a_version")]

    def __str__(self) -> str:
        return f"{self.version} on {self.ladder}"

    @property
    def pause_reason(self) -> str:
        """The one that is hardest to lift. A newer version's stands while an older one plays."""
        if self.state == EntryState.REPLACED and self.version_id > self.enrolment.version_id:
            return self.fault_pause
        if self.state != EntryState.PAUSED:
            return ""
        owner = self.version.bot.owner
        if not (owner.is_active or owner.is_house):
            return "Its owner's account was suspended."
        if self.enrolment.staff_order == Wish.PAUSED:
            return "Staff paused it, and only staff can put it back in play."
        return self.fault_pause or "Paused on request."
