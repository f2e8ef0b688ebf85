"""The API's reference page, read from its OpenAPI schema."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from drf_spectacular.generators import SchemaGenerator


@dataclass(frozen=True)
class Field:
    name: str
    type: str
    required: bool
    description: str


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    description: str
    needs_token: bool
    query: list[Field]
    body: list[Field]
    status: str
    is_paged: bool
    answer: list[Field]


@cache
def routes() -> dict[str, list[Route]]:
    """By the first part of the path."""
    schema = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
    reader, grouped = _Reader(schema["components"]["schemas"]), dict[str, list[Route]]()
    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            route = reader.route(method.upper(), path, operation)
            grouped.setdefault(path.split("/")[3], []).append(route)
    return grouped


class _Reader:
    def __init__(self, components: dict[str, Any]) -> None:
        self._components = components

    def route(self, method: str, path: str, operation: dict[str, Any]) -> Route:
        status = max(code for code in operation["responses"] if code.startswith("2"))
        answer = self._content(operation["responses"][status])
        page = answer.get("properties", {}).get("results")
        return Route(
            method,
            path,
            operation.get("description", ""),
            {} not in operation.get("security", [{}]),
            [
                self._field(p["name"], p | p["schema"], p.get("required", False))
                for p in operation.get("parameters", ())
                if p["in"] == "query"
            ],
            self._fields(self._content(operation.get("requestBody", {}))),
            status,
            page is not None,
            self._fields(self._resolved(page["items"]) if page else answer),
        )

    def _resolved(self, schema: dict[str, Any]) -> dict[str, Any]:
        reference = schema.get("allOf", [schema])[0].get("$ref")
        return self._components[reference.rpartition("/")[2]] | schema if reference else schema

    def _content(self, message: dict[str, Any]) -> dict[str, Any]:
        first: dict[str, Any] = next(iter(message.get("content", {}).values()), {})
        return self._resolved(first.get("schema", {}))

    def _fields(self, schema: dict[str, Any]) -> list[Field]:
        return [
            self._field(name, self._resolved(field), name in schema.get("required", ()))
            for name, field in schema.get("properties", {}).items()
        ]

    def _field(self, name: str, schema: dict[str, Any], required: bool) -> Field:
        kind = " | ".join(filter(None, schema.get("enum", ()))) or schema.get("type", "any")
        inner = self._resolved(schema.get("items", schema)).get("properties", ())
        kind += f" of {{{', '.join(inner)}}}" if inner else ""
        # The schema repeats an enum's values as a list, beneath its description.
        description = schema.get("description", "").partition("* `")[0].strip()
        return Field(name, kind + " or null" * schema.get("nullable", False), required, description)
