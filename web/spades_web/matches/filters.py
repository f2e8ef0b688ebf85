"""Choosing among matches, for the API and the pages alike."""

from django.db.models import F, Q, QuerySet
from django_filters import rest_framework as filters

from ..bots.versions import versions_named
from ..ladders.entries import find_ladder
from ..refusals import RefusedError
from ..work.models import Status
from .models import Match


def listed_matches() -> QuerySet[Match]:
    return Match.objects.select_related("ladder").defer("games").order_by("-pk")


def _sides_of(label: str) -> tuple[Q, Q]:
    """Matches with this bot in team a, and in team b."""
    versions = list(versions_named(label).values_list("pk", flat=True))
    if not versions:
        raise RefusedError(f"There is no bot {label[:100]!r}. Write OWNER/NAME, or OWNER/NAME@3.")
    return Q(a1__in=versions) | Q(a2__in=versions), Q(b1__in=versions) | Q(b2__in=versions)


class MatchFilter(filters.FilterSet):
    bot = filters.CharFilter(method="by_bot", label="OWNER/NAME, or OWNER/NAME@VERSION.")
    opponent = filters.CharFilter(method="by_bot", label="Another bot that is in the match.")
    ladder = filters.CharFilter(method="by_ladder")
    status = filters.ChoiceFilter(choices=Status.choices)
    result = filters.ChoiceFilter(
        method="by_result",
        choices=[(word, word) for word in ("win", "draw", "loss", "fault")],
        label="How the match went for `bot`. `fault` means that it forfeited a game.",
    )
    has_replay = filters.BooleanFilter(method="by_replay")

    def by_bot(self, matches: QuerySet[Match], name: str, label: str) -> QuerySet[Match]:
        in_a, in_b = _sides_of(label)
        return matches.filter(in_a | in_b)

    def by_ladder(self, matches: QuerySet[Match], name: str, slug: str) -> QuerySet[Match]:
        return matches.filter(ladder=find_ladder(slug))

    def by_result(self, matches: QuerySet[Match], name: str, result: str) -> QuerySet[Match]:
        if not self.form.cleaned_data.get("bot"):
            raise RefusedError("A result is some bot's. Choose the bot too.")
        in_a, in_b = _sides_of(self.form.cleaned_data["bot"])
        a_won, b_won, level = Q(wins__gt=F("losses")), Q(wins__lt=F("losses")), Q(wins=F("losses"))
        as_a, as_b = {
            "win": (a_won, b_won),
            "draw": (level, level),
            "loss": (b_won, a_won),
            "fault": (Q(faults_a__gt=0), Q(faults_b__gt=0)),
        }[result]
        return matches.filter(in_a & as_a | in_b & as_b, status=Status.FINISHED)

    def by_replay(self, matches: QuerySet[Match], name: str, wanted: bool) -> QuerySet[Match]:
        return matches.exclude(replay="") if wanted else matches.filter(replay="")
