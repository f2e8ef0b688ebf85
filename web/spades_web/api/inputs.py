"""Reading what a request sent."""

from typing import Any

from rest_framework import serializers

_SENT_AS = {serializers.CharField: (str, "text"), serializers.IntegerField: (int, "a whole number")}


def valid(serializer: type[serializers.Serializer[Any]], data: Any) -> dict[str, Any]:
    given = serializer(data=data)
    if type(data) is dict:  # JSON, which has types. The framework would convert one to another.
        for name, field in given.fields.items():
            kind, words = _SENT_AS.get(type(field), (object, ""))
            if data.get(name) is not None and not isinstance(data[name], kind):
                raise serializers.ValidationError({name: f"This must be {words}."})
    given.is_valid(raise_exception=True)
    return dict(given.validated_data)
