"""What each layer never does. `make lint` checks the direction of their imports."""

import re
from pathlib import Path

import pytest

import spades_web

WRITES = (
    r"\btransaction\b|\.(a?save|delete|create|bulk_\w+|\w+_or_create|select_for_update)\("
    r"|\)\.update\(|\.(objects|members)\.(update|add|remove)\("
)
REQUESTS = r"django\.http|rest_framework\.request|\bHttpRe"
LOOKUPS = r"\.objects\.(?!none\(\))|get_object_or_404"
NEVER = [
    *((layer, WRITES) for layer in ("pages", "api", "management", "queries")),
    *((layer, REQUESTS) for layer in ("actions", "queries", "models")),
    *((layer, LOOKUPS) for layer in ("pages", "api", "management")),
]
# One begins a transaction only to read at one moment, and the other saves a workbook.
EXEMPT = {"snapshots.py", "spreadsheets.py"}


def lines_in(layer, pattern):
    files = (Path(spades_web.__file__).parent / layer).rglob("*.py")
    return [
        f"{file.name}: {line.strip()}"
        for file in files
        if file.name not in EXEMPT
        for line in file.read_text().splitlines()
        if re.search(pattern, line.partition("  # ")[0]) and not line.strip().startswith("#")
    ]


@pytest.mark.parametrize(("layer", "pattern"), NEVER)
def test_a_layer_leaves_the_others_work_to_them(layer, pattern):
    assert lines_in(layer, pattern) == []


@pytest.mark.parametrize(
    ("layer", "pattern"), [("actions", WRITES), ("pages", REQUESTS), ("queries", LOOKUPS)]
)
def test_each_pattern_finds_that_work_where_it_belongs(layer, pattern):
    assert len(lines_in(layer, pattern)) > 10
