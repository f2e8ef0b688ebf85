from dataclasses import asdict
from typing import Any

from rest_framework import serializers

from ..links import absolute


class ContestSerializer(serializers.Serializer[Any]):
    slug = serializers.CharField()
    name = serializers.CharField()
    description = serializers.CharField(allow_blank=True)
    rules = serializers.DictField(source="rules.as_dict")
    clock = serializers.SerializerMethodField()
    club = serializers.CharField(allow_null=True, help_text="If set, it is for members only.")
    max_entries = serializers.IntegerField(allow_null=True, help_text="Bots for each person.")
    deadline = serializers.DateTimeField(allow_null=True)
    time_zone = serializers.CharField()
    url = serializers.SerializerMethodField()

    def get_clock(self, contest: Any) -> dict[str, int]:
        return asdict(contest.clock)

    def get_url(self, contest: Any) -> str:
        return absolute(self.context["request"], contest.get_absolute_url())
