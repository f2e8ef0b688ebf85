"""Reading a request's body or query."""

from typing import Any

from rest_framework.serializers import BaseSerializer


def valid(kind: type[BaseSerializer[Any]], given: object) -> dict[str, Any]:
    serializer = kind(data=given)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)
