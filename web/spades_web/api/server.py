"""What a bot can count on here."""

from dataclasses import asdict
from importlib.metadata import version
from typing import Any

from django.conf import settings
from rest_framework import generics, serializers

from spades_protocol.constants import PROTOCOL_VERSION

from ..queries.destinations import refusal_for
from ..queries.workers import Fleet


class ServerSerializer(serializers.Serializer[Any]):
    version = serializers.CharField()
    protocol_version = serializers.IntegerField()
    workers = serializers.IntegerField(help_text="How many are running.")
    platform = serializers.CharField(help_text="The workers' system and processor.")
    python = serializers.CharField()
    libc = serializers.CharField(allow_blank=True, help_text="The version of glibc, if any.")
    runtimes = serializers.DictField(child=serializers.CharField())
    packages = serializers.DictField(child=serializers.CharField())
    toolchains = serializers.DictField(
        child=serializers.CharField(), help_text="The languages that it builds from source."
    )
    build_limits = serializers.DictField(child=serializers.IntegerField())
    isolation = serializers.DictField()
    limits = serializers.DictField(child=serializers.IntegerField())
    accepts_uploads = serializers.BooleanField()
    refusal = serializers.CharField(allow_blank=True)


class Server(generics.RetrieveAPIView[Any]):
    """What a bot can count on here."""

    serializer_class = ServerSerializer

    def get_object(self) -> dict[str, Any]:
        fleet = Fleet.now()
        refusal = refusal_for(self.request.user, fleet)
        return fleet.report | {
            "version": version("spades-arena"),
            "protocol_version": PROTOCOL_VERSION,
            "workers": fleet.size,
            "limits": asdict(settings.ARENA_BOT_LIMITS) | asdict(settings.ARENA_ARCHIVE_LIMITS),
            "build_limits": asdict(settings.ARENA_BUILD_LIMITS),
            "accepts_uploads": not refusal,
            "refusal": refusal,
        }
