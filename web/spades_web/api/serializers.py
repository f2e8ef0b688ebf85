"""What every answer that shows a table's row has in common."""

from typing import Any

from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers

from ..config.links import absolute


class RowSerializer(serializers.ModelSerializer[Any]):
    """For answers only. A row has every field, so the schema calls none of them optional."""

    def get_extra_kwargs(self) -> dict[str, Any]:
        return {name: {"read_only": True} for name in self.Meta.fields}

    def build_url_field(self, field_name: str, model_class: Any) -> Any:
        return serializers.SerializerMethodField, {}

    def get_url(self, row: Any) -> str:
        return absolute(self.context["request"], row.get_absolute_url())


ONCE = OpenApiParameter(
    "Idempotency-Key",
    location=OpenApiParameter.HEADER,
    description="Any unique text. The same request with the same key is carried out only once.",
)
