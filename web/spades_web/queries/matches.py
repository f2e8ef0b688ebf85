"""Choosing among matches, for the API and the pages alike."""

from django.conf import settings
from django.db.models import F, Q, QuerySet
from django_filters import rest_framework as filters

from spades_arena.teams import TEAMS, Team, other_team

from ..models.accounts import User
from ..models.jobs import JobStatus, from_now
from ..models.ladders import Ladder
from ..models.matches import Match, MatchKind, seated
from ..models.tournaments import Tournament
from ..refusals import RefusedError
from .access import Visitor, own_ids
from .visibility import find_contest, find_versions, matches_for

RESULTS = ("win", "draw", "loss", "fault")


def listed_matches(visitor: Visitor) -> QuerySet[Match]:
    return matches_for(visitor).defer("games", "digest", "isolation")


class MatchFilter(filters.FilterSet):
    bot = filters.CharFilter(method="by_bot", label="OWNER/NAME, or OWNER/NAME@VERSION.")
    opponent = filters.CharFilter(method="by_opponent", label="A bot in the team that `bot` met.")
    season = filters.NumberFilter(min_value=1, max_value=2**31 - 1, decimal_places=0)
    ladder = filters.CharFilter(method="by_ladder")
    tournament = filters.CharFilter(method="by_tournament")
    kind = filters.ChoiceFilter(choices=MatchKind.choices)
    status = filters.ChoiceFilter(choices=JobStatus.choices)
    result = filters.ChoiceFilter(
        method="by_result",
        choices=[(word, word) for word in RESULTS],
        label="How the match went for `bot`. `fault` means that it forfeited a game.",
    )
    has_replay = filters.ChoiceFilter(
        method="by_replay", choices=[("true", "yes"), ("false", "no")]
    )

    @property
    def _visitor(self) -> Visitor:
        assert self.request is not None
        return self.request.user

    def by_bot(self, matches: QuerySet[Match], name: str, label: str) -> QuerySet[Match]:
        return matches.filter(seated(version__in=find_versions(label, self._visitor)))

    def by_opponent(self, matches: QuerySet[Match], name: str, label: str) -> QuerySet[Match]:
        return matches.filter(self._in_team("a") | self._in_team("b"))

    def _in_team(self, team: Team) -> Q:
        """With `bot` in this team, and `opponent` in the other."""
        found = Q()
        for key, side in (("bot", team), ("opponent", other_team(team))):
            if label := self.form.cleaned_data.get(key):
                found &= seated(version__in=find_versions(label, self._visitor), team=side)
        return found

    def by_ladder(self, matches: QuerySet[Match], name: str, slug: str) -> QuerySet[Match]:
        return matches.filter(ladder=find_contest(Ladder, slug, self._visitor))

    def by_tournament(self, matches: QuerySet[Match], name: str, slug: str) -> QuerySet[Match]:
        return matches.filter(tournament=find_contest(Tournament, slug, self._visitor))

    def by_result(self, matches: QuerySet[Match], name: str, result: str) -> QuerySet[Match]:
        if not self.form.cleaned_data.get("bot"):
            raise RefusedError("A result is some bot's. Choose the bot too.")
        in_a, in_b = map(self._in_team, TEAMS)
        a_won, b_won, level = Q(wins__gt=F("losses")), Q(wins__lt=F("losses")), Q(wins=F("losses"))
        if result == "fault":
            own = find_versions(self.form.cleaned_data["bot"], self._visitor)
            matches = matches.filter(seated(version__in=own, blameless=False))
        as_a, as_b = {
            "win": (a_won, b_won),
            "draw": (level, level),
            "loss": (b_won, a_won),
            "fault": (Q(faults_a__gt=0), Q(faults_b__gt=0)),
        }[result]
        return matches.filter(in_a & as_a | in_b & as_b, status=JobStatus.FINISHED)

    def by_replay(self, matches: QuerySet[Match], name: str, wanted: str) -> QuerySet[Match]:
        return matches.exclude(replay="") if wanted == "true" else matches.filter(replay="")


def challenges_of(author: User) -> QuerySet[Match]:
    return (
        matches_for(author)
        .filter(kind=MatchKind.CHALLENGE, sponsor__in=own_ids(author))
        .defer("games", "digest")
    )


def left_today(author: User) -> int:
    """A group's challenges count against each of its members."""
    made = Match.objects.filter(kind=MatchKind.CHALLENGE, sponsor__in=own_ids(author))
    most: int = settings.ARENA_CHALLENGES_A_DAY
    return max(0, most - made.filter(created_at__gt=from_now(-24 * 3600)).count())
