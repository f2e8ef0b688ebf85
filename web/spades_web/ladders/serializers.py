from typing import Any

from rest_framework import serializers

from ..accounts.access import acts_for
from ..bots.coaching import Habit, Report
from ..contests.serializers import ContestSerializer
from .entries import FIRST_LADDER
from .models import Entry, RatingPoint, Season, State
from .standings import HeadToHead


class LadderSerializer(ContestSerializer):
    rules = serializers.DictField(source="rated_rules.as_dict")
    season = serializers.IntegerField()
    paused = serializers.BooleanField()
    settled = serializers.BooleanField(help_text="No bot needs games, and no upload is waiting.")


class SeasonSerializer(serializers.Serializer[Season]):
    season = serializers.IntegerField(source="number")
    closed_at = serializers.DateTimeField()
    rules = serializers.DictField(source="rule_options")


class SeasonTableSerializer(SeasonSerializer):
    standings = serializers.ListField(child=serializers.DictField(), source="listed")


class SeasonChoiceSerializer(serializers.Serializer[Any]):
    season = serializers.IntegerField(
        required=False, min_value=1, max_value=2**31 - 1, help_text="By default the current one."
    )


class SearchSerializer(serializers.Serializer[Any]):
    search = serializers.CharField(default="", allow_blank=True, help_text="Part of OWNER/NAME.")


class StandingSerializer(serializers.Serializer[Entry]):
    rank = serializers.IntegerField(source="rating.rank", allow_null=True)
    bot = serializers.CharField(source="version.bot")
    version = serializers.IntegerField(source="version.number")
    elo = serializers.FloatField(source="rating.elo")
    low = serializers.FloatField(source="rating.low")
    high = serializers.FloatField(source="rating.high")
    games = serializers.IntegerField(source="rating.games")
    wins = serializers.IntegerField(source="rating.wins")
    draws = serializers.IntegerField(source="rating.draws")
    losses = serializers.IntegerField(source="rating.losses")
    fault_rate = serializers.FloatField(source="rating.fault_rate")
    best_rank = serializers.IntegerField(source="rating.best_rank", allow_null=True)
    worst_rank = serializers.IntegerField(source="rating.worst_rank", allow_null=True)
    provisional = serializers.BooleanField(source="rating.provisional")
    anchor = serializers.BooleanField(source="version.is_anchor")
    state = serializers.ChoiceField(State.choices)


class EntrySerializer(StandingSerializer):
    ladder = serializers.CharField()
    pause_reason = serializers.SerializerMethodField()

    def get_pause_reason(self, entry: Entry) -> str:
        """Only for the owner."""
        mine = acts_for(self.context["request"].user, entry.version.bot.owner_id)
        return entry.pause_reason if mine else ""


class HeadToHeadSerializer(serializers.Serializer[HeadToHead]):
    bot = serializers.CharField(source="opponent.version.bot")
    version = serializers.IntegerField(source="opponent.version.number")
    games = serializers.IntegerField(source="record.games")
    wins = serializers.IntegerField(source="record.wins")
    draws = serializers.IntegerField(source="record.draws")
    losses = serializers.IntegerField(source="record.losses")
    win_chance = serializers.FloatField(help_text="Of beating this opponent in one game.")


class RatingPointSerializer(serializers.Serializer[RatingPoint]):
    version = serializers.IntegerField(source="entry.version.number")
    season = serializers.IntegerField()
    at = serializers.DateTimeField()
    games = serializers.IntegerField()
    elo = serializers.FloatField()
    low = serializers.FloatField()
    high = serializers.FloatField()


class HabitSerializer(serializers.Serializer[Habit]):
    kind = serializers.CharField()
    count = serializers.IntegerField()
    match = serializers.IntegerField()
    example = serializers.DictField(help_text="The latest such finding, which is in `match`.")


class CoachingSerializer(serializers.Serializer[Report]):
    figures = serializers.DictField(source="figures.as_dict")
    mistakes = HabitSerializer(many=True)


class OnLadderSerializer(serializers.Serializer[Any]):
    ladder = serializers.CharField(default=FIRST_LADDER, allow_blank=True)

    def validate_ladder(self, slug: str) -> str:
        return slug or FIRST_LADDER


class ChosenEntrySerializer(OnLadderSerializer):
    version = serializers.IntegerField(required=False, min_value=1, max_value=2**31 - 1)
