"""Reading what a request or a file sent."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django.utils import timezone
from rest_framework import serializers

ARRIVED_AT = "arena.arrived_at"
AWAITS_NEWS = "x-awaits-news"
_SENT_AS = {serializers.CharField: (str, "text"), serializers.IntegerField: (int, "a whole number")}


def arrived_at(meta: Mapping[str, Any]) -> datetime:
    """The time that a request counts from, which the request buffer read."""
    moment: datetime = meta.get("asgi.scope", {}).get(ARRIVED_AT) or timezone.now()
    return moment


def valid(serializer: type[serializers.Serializer[Any]], data: Any) -> dict[str, Any]:
    given = serializer(data=data)
    if type(data) is dict:  # JSON, which has types. The framework would convert one to another.
        for name, field in given.fields.items():
            kind, words = _SENT_AS.get(type(field), (object, ""))
            if data.get(name) is not None and not isinstance(data[name], kind):
                raise serializers.ValidationError({name: f"This must be {words}."})
    given.is_valid(raise_exception=True)
    return dict(given.validated_data)


def sentences(detail: Any) -> str:
    if isinstance(detail, dict):
        return " ".join(f"{field}: {sentences(problems)}" for field, problems in detail.items())
    return " ".join(map(sentences, detail)) if isinstance(detail, list) else str(detail)


def number_in(text: str | None) -> int | None:
    """From a query or a form. Anything that a database could not hold is no number."""
    return int(text) if text and text.isdecimal() and len(text) < 10 else None


def until_news(table: int, revision: int, seconds: float) -> dict[str, str]:
    """The header by which a view has the request buffer hold its request, and then ask again."""
    return {AWAITS_NEWS: f"{table} {revision} {seconds}"} if seconds else {}
