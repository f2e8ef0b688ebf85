"""The wheel on "Get started". tests/end_to_end installs it and uses it."""

import ast
import io
import sys
import zipfile
from importlib import metadata

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from spades_web.pages.manual.wheel import WHEEL_NAME
from tests.web.visits import visitor

PACKAGES = {"spades_engine", "spades_protocol", "spades_arena"}


@pytest.fixture
def kit():
    return zipfile.ZipFile(io.BytesIO(visitor().get(f"/downloads/{WHEEL_NAME}").content))


def brought(distribution, extra=""):
    """The names of all that installing it brings."""
    names = set()
    for need in map(Requirement, distribution.requires or ()):
        if not need.marker or need.marker.evaluate({"extra": extra}):
            names |= {canonicalize_name(need.name), *brought(metadata.distribution(need.name))}
    return names


def described(kit):
    (about,) = (each for each in zipfile.Path(kit).iterdir() if each.name.endswith(".dist-info"))
    return metadata.PathDistribution(about)


def imported_by(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def test_the_kit_has_nothing_of_the_server(kit):
    assert {name.partition("/")[0] for name in kit.namelist() if "-info/" not in name} == PACKAGES
    names = " ".join(brought(described(kit), "rl"))
    assert [word for word in ("django", "celery", "gunicorn", "redis") if word in names] == []


def test_the_kit_brings_all_that_it_imports(kit):
    owners = metadata.packages_distributions()
    plain, with_rl = brought(described(kit)), brought(described(kit), "rl")
    lacking = {
        module
        for name in kit.namelist()
        if name.endswith(".py")
        for module in set(imported_by(kit.read(name))) - PACKAGES - sys.stdlib_module_names
        if (with_rl if name.startswith("spades_arena/rl/") else plain).isdisjoint(
            map(canonicalize_name, owners.get(module, ()))
        )
    }
    # A benchmark's yardstick, which it does without.
    assert lacking == {"pyspiel"}
