"""Whatever a file holds, each `arena replay` command works or refuses it with a message."""

import gzip
import io
import json
from contextlib import redirect_stdout
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.main import get_command

from spades_arena.cli.workbench import replay as commands
from spades_arena.errors import ArenaError, ReplayError
from spades_arena.replays.replay import Replay
from spades_arena.text.printable import printable
from tests.arena.replays.stored import (
    ODD_VALUES,
    PLACES_BY_KIND,
    STORED,
    altered,
    damaged_documents,
    in_lines,
    written,
)
from tests.sizes import examples, quick_and_full

COMMAND = get_command(commands.app)
USES = [
    "show",
    "show --json",
    "show --game 3 --hand 1",
    "show --game 1 --hand 2 --json",
    "verify --json",
    "review",
    "review --json",
    "view --out",
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzzing")


def refusals(path):
    refused = 0
    for use in USES:
        name, *flags = use.split()
        page = [str(path.with_name("page.html"))] * (name == "view")
        with redirect_stdout(io.StringIO()) as output:
            try:
                COMMAND.main([name, str(path), *flags, *page], standalone_mode=False)
            except ArenaError:
                refused += 1
        text = output.getvalue()
        assert text == printable(text), use
        if text and "--json" in flags:
            json.loads(text)
    return refused


def test_the_stored_replay_is_refused_by_none(folder):
    assert refusals(written(folder, STORED.read_bytes(), bytes)) == 0


@given(damaged_documents, st.sampled_from([in_lines, lambda match: json.dumps(match).encode()]))
@examples(100)
def test_any_value_in_any_place(folder, match, layout):
    refusals(written(folder, match, layout))


@pytest.mark.full
@pytest.mark.parametrize("odd", range(len(ODD_VALUES)))
def test_every_odd_value_in_every_kind_of_place(folder, odd):
    rng = Random(odd)
    for paths in PLACES_BY_KIND:
        refusals(written(folder, altered(rng.choice(paths), ODD_VALUES[odd])))


def scrambled(data, rng):
    """Half of the changes are near a line's end, where the reader finds its way by punctuation."""
    ends = [place for place, byte in enumerate(data) if byte == ord("\n")]
    near_an_end = ends and rng.random() < 0.5
    start = rng.choice(ends) + rng.randint(-2, 2) if near_an_end else rng.randrange(len(data))
    other = rng.randrange(len(data))
    new = rng.choice([b"", b",", b"\n", b"}", b"\r", rng.randbytes(2), data[other : other + 40]])
    return data[:start] + new + data[start + rng.choice([0, 0, 1, 2, 50, len(data)]) :]


@pytest.mark.parametrize("pack", [bytes, lambda data: gzip.compress(data, mtime=0)])
@quick_and_full("count", 10, 40)
def test_any_bytes(folder, pack, count):
    rng = Random(1)
    files = (scrambled(pack(STORED.read_bytes()), rng) for _ in range(count))
    assert sum(refusals(written(folder, data, bytes)) > 0 for data in files) >= count / 2


@quick_and_full("count", 200, 1000)
def test_reading_by_lines_accepts_only_what_a_json_parser_does_and_agrees_with_it(folder, count):
    rng, accepted = Random(2), 0
    for _ in range(count):
        data = scrambled(STORED.read_bytes(), rng)
        try:
            read = Replay(written(folder, data, bytes)).as_json()
        except ReplayError:
            continue
        assert read == {"private": {}} | json.loads(data)
        accepted += 1
    assert accepted >= count / 20
