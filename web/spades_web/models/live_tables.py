"""Live tables: single games in which guests have seats. A finished one is kept as a match."""

from typing import Final

from django.conf import settings
from django.db import models
from django.db.models import Q, QuerySet
from django.db.models.functions import Now
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property

from spades_arena.playing.live.moves import game_after
from spades_arena.playing.referee.settings import MatchSettings
from spades_engine import Game, Seat

from .accounts import User
from .bots import Version
from .contests import RulesAndClock
from .jobs import UNFINISHED, Job, from_now, ready
from .ladders import Ladder
from .matches import Match

ME: Final = "me"
INVITE: Final = "invite"


def shown_name(ladder: Ladder, guest: User) -> str:
    """In a class with pseudonyms it is theirs."""
    is_masked = ladder.club is not None and ladder.club.pseudonyms
    alias = is_masked and guest.own_groups.filter(club=ladder.club, is_alias=True).first()
    return str(alias.owner if alias else guest)


class LiveTable(Job, RulesAndClock):
    """Whoever may see its ladder may watch it."""

    ladder = models.ForeignKey(Ladder, models.PROTECT, related_name="live_tables")
    season = models.PositiveIntegerField()
    opener = models.ForeignKey(User, models.PROTECT, related_name="+")
    seed = models.CharField(max_length=64, help_text="Secret until the replay shows it.")
    invitation = models.CharField(max_length=32)
    waits_until = models.DateTimeField(null=True, help_text="For friends to take their seats.")
    moves = models.TextField(blank=True, help_text="Their names, with spaces between.")
    left = models.CharField(max_length=4, blank=True, help_text="The guests' seats, in order.")
    moved_at = models.DateTimeField(auto_now_add=True, help_text="The clock runs from here.")
    revision = models.PositiveIntegerField(default=0, help_text="It rises with every change.")
    par = models.FloatField(null=True, help_text="If it is rated, the Elo that would win half.")
    points = models.FloatField(null=True, help_text="Its rated guest's, once it counts.")
    match = models.OneToOneField(Match, models.PROTECT, null=True, related_name="live_table")

    class Meta:
        app_label = "matches"
        indexes = [models.Index(fields=["status"], name="live_tables_by_status")]

    def __str__(self) -> str:
        return f"Table {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.pk])

    @property
    def invitation_path(self) -> str:
        return reverse("join-table", args=[self.pk, self.invitation])

    @property
    def settings(self) -> MatchSettings:
        return MatchSettings(1, self.rules, self.seed, clock=self.clock)

    @cached_property
    def game(self) -> Game:
        return game_after(self.rules, self.seed, self.moves)

    @property
    def turn(self) -> int:
        """How many moves have been made. Forced cards count, or it would show who had no choice."""
        return len(self.moves.split())

    @property
    def is_rated(self) -> bool:
        return self.par is not None

    @property
    def stage(self) -> str:
        if self.status not in UNFINISHED:
            return "finished"
        return "waiting" if self.waits_until and self.waits_until > timezone.now() else "playing"

    @cached_property
    def places(self) -> dict[Seat, "TableSeat"]:
        found = self.seats.select_related("guest", "version__bot__owner").order_by("seat")
        for each in found:
            each.guests_name = shown_name(self.ladder, each.guest) if each.guest else ""
        return {Seat(each.seat): each for each in found}

    @property
    def players(self) -> list["TableSeat"]:
        return list(self.places.values())

    def seat_of(self, user_id: int | None) -> Seat | None:
        """Whether or not they have left it."""
        own = (seat for seat, place in self.places.items() if user_id and place.guest_id == user_id)
        return next(own, None)

    @property
    def guest_to_move(self) -> Seat | None:
        """None while it is the referee's turn: for a bot, a forced card or an empty seat."""
        hand = self.game.hands[-1]
        is_awaited = self.stage == "playing" and not hand.is_over and len(hand.legal_cards) != 1
        is_there = (
            is_awaited and self.places[hand.turn].guest_id and str(hand.turn) not in self.left
        )
        return hand.turn if is_there else None

    @property
    def seconds_left(self) -> int | None:
        if self.guest_to_move is None:
            return None
        passed = (timezone.now() - self.moved_at).total_seconds()
        return max(1, round(settings.ARENA_MOVE_SECONDS - passed))


class TableSeat(models.Model):
    """It has a version or a guest. With neither, it is kept for a friend."""

    table = models.ForeignKey(LiveTable, models.CASCADE, related_name="seats", db_index=False)
    seat = models.PositiveSmallIntegerField(help_text="From 0 for North.")
    version = models.ForeignKey(Version, models.PROTECT, null=True, related_name="+")
    guest = models.ForeignKey(User, models.PROTECT, null=True, related_name="table_seats")
    remote_bot = models.CharField(max_length=40, blank=True, help_text="Blank for a person.")

    guests_name = ""
    """`LiveTable.places` fills it in."""

    class Meta:
        app_label = "matches"
        constraints = [models.UniqueConstraint("table", "seat", name="one_player_a_seat")]

    def __str__(self) -> str:
        if self.guest_id is None:
            return str(self.version or "an empty seat")
        return self.guests_name + (f"'s remote {self.remote_bot}" if self.remote_bot else "")

    @property
    def label(self) -> str:
        """For the match and its replay, which outlast a guest's name."""
        if self.version or not self.guest_id:
            return str(self.version or "stand-in")
        return "remote bot" if self.remote_bot else "person"


def is_overdue() -> Q:
    """By the database's clock, so that the machines' need not agree."""
    return Q(moved_at__lt=from_now(-settings.ARENA_MOVE_SECONDS))


def ready_tables() -> QuerySet[LiveTable]:
    return ready(LiveTable).exclude(waits_until__gt=Now())
