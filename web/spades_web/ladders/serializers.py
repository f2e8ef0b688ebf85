from dataclasses import asdict
from typing import Any

from rest_framework import serializers

from ..accounts.access import acts_for
from .entries import FIRST_LADDER
from .models import Entry, Ladder, RatingPoint, State
from .standings import HeadToHead


class LadderSerializer(serializers.Serializer[Ladder]):
    slug = serializers.CharField()
    name = serializers.CharField()
    description = serializers.CharField(allow_blank=True)
    paused = serializers.BooleanField()
    rules = serializers.DictField(source="rated_rules.as_dict")
    clock = serializers.SerializerMethodField()
    settled = serializers.BooleanField(help_text="No bot needs more games, so none are played.")

    def get_clock(self, ladder: Ladder) -> dict[str, int]:
        return asdict(ladder.clock)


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
    at = serializers.DateTimeField()
    games = serializers.IntegerField()
    elo = serializers.FloatField()
    low = serializers.FloatField()
    high = serializers.FloatField()


class OnLadderSerializer(serializers.Serializer[Any]):
    ladder = serializers.CharField(default=FIRST_LADDER)


class ChosenEntrySerializer(OnLadderSerializer):
    version = serializers.IntegerField(required=False, min_value=1, max_value=2**31 - 1)
