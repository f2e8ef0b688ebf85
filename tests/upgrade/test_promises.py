"""The migrations keep up with the models, and the API's schema only grows."""

import gzip
import json

import pytest
from django.core.management import call_command
from drf_spectacular.generators import SchemaGenerator


@pytest.mark.slow
@pytest.mark.django_db
def test_every_change_to_a_model_has_its_migration():
    call_command("makemigrations", "--check", "--dry-run", verbosity=0)


def names_in(schema):
    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            yield path, method, operation["operationId"]
            yield from ((path, method, each["name"]) for each in operation.get("parameters", ()))
    for name, component in schema["components"]["schemas"].items():
        yield from ((name, value) for value in component.get("enum", ()))
        for key, field in component.get("properties", {}).items():
            is_request = name.endswith("Request")
            yield name, key, field.get("type"), is_request or key in component["required"]


def test_the_schema_has_every_route_parameter_and_field_that_it_had(release):
    released = json.loads(gzip.decompress((release / "schema.json.gz").read_bytes()))
    now = SchemaGenerator().get_schema(public=True)
    assert set(names_in(released)) - set(names_in(now)) == set()
