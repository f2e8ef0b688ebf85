from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from spades_arena.pairings.fixtures import Format

from ..accounts.access import is_staff
from ..contests.serializers import ContestSerializer
from ..links import absolute
from .estimating import Estimate, estimates
from .models import Admission, Entrant, Stage, Tie, Tournament
from .reading import Place, Reading


class EstimateSerializer(serializers.Serializer[Estimate]):
    entrants = serializers.IntegerField()
    rounds = serializers.IntegerField()
    matches = serializers.IntegerField()
    games = serializers.IntegerField()
    workers = serializers.IntegerField()
    seconds = serializers.IntegerField()
    bytes = serializers.IntegerField()


class EntrantSerializer(serializers.Serializer[Entrant]):
    bot = serializers.CharField()
    version = serializers.IntegerField(source="version.number", allow_null=True)
    seed = serializers.IntegerField(allow_null=True)
    withdrawn = serializers.BooleanField()


class TournamentSerializer(ContestSerializer):
    id = serializers.IntegerField()
    status = serializers.ChoiceField(Stage.choices, source="stage")
    format = serializers.ChoiceField([each.value for each in Format])
    admission = serializers.ChoiceField(Admission.choices)
    pairs = serializers.IntegerField()
    extra_pairs = serializers.IntegerField()
    house_pairs = serializers.IntegerField()
    tie_breaks = serializers.CharField()
    remark = serializers.CharField(allow_blank=True)
    finished_at = serializers.DateTimeField(allow_null=True)


class TournamentDetailSerializer(TournamentSerializer):
    entrants = serializers.SerializerMethodField()
    progress = serializers.SerializerMethodField()
    estimates = serializers.SerializerMethodField(help_text="Until it starts.")
    invitation = serializers.SerializerMethodField(help_text="Its club's link. Only for staff.")

    @extend_schema_field(EntrantSerializer(many=True))
    def get_entrants(self, tournament: Tournament) -> Any:
        return EntrantSerializer(Reading(tournament).entrants, many=True).data  # type: ignore[arg-type]

    def get_progress(self, tournament: Tournament) -> dict[str, int]:
        return Reading(tournament).progress

    @extend_schema_field(EstimateSerializer(many=True))
    def get_estimates(self, tournament: Tournament) -> Any:
        expected = estimates(tournament) if tournament.stage == Stage.OPEN else []
        return [EstimateSerializer(each).data for each in expected]

    def get_invitation(self, tournament: Tournament) -> str | None:
        request = self.context["request"]
        if tournament.club is None or not is_staff(request.user):
            return None
        return absolute(request, tournament.club.invitation_path)


class DryRunSerializer(serializers.Serializer[Any]):
    estimates = EstimateSerializer(many=True)


class DryRunChoiceSerializer(serializers.Serializer[Any]):
    dry_run = serializers.BooleanField(default=False, help_text="Only check it and estimate.")


class BotChoiceSerializer(serializers.Serializer[Any]):
    bot = serializers.CharField(help_text="One of yours. NAME@3 fixes the version.")


class PlaceSerializer(serializers.Serializer[Place]):
    rank = serializers.IntegerField(source="standing.rank")
    bot = serializers.CharField(source="entrant.bot")
    version = serializers.IntegerField(source="entrant.version.number")
    seed = serializers.IntegerField(source="standing.seed")
    points = serializers.FloatField(source="standing.points")
    tie_break = serializers.FloatField(source="standing.tie_break")
    wins = serializers.IntegerField(source="standing.wins")
    draws = serializers.IntegerField(source="standing.draws")
    losses = serializers.IntegerField(source="standing.losses")
    out_in_round = serializers.IntegerField(source="standing.out_in_round", allow_null=True)
    withdrawn = serializers.BooleanField(source="entrant.withdrawn")


class TieSerializer(serializers.Serializer[Tie]):
    round = serializers.IntegerField()
    first = serializers.IntegerField(help_text="The higher seed, for whom the games are counted.")
    second = serializers.IntegerField(allow_null=True, help_text="Null for a bye.")
    decided = serializers.BooleanField()
    wins = serializers.IntegerField()
    draws = serializers.IntegerField()
    losses = serializers.IntegerField()
    absent = serializers.ListField(child=serializers.IntegerField())
    matches = serializers.SerializerMethodField()

    def get_matches(self, tie: Tie) -> list[int]:
        return [match.pk for match in tie.matches.all()]
