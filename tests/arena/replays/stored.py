"""A replay that the first release wrote, and ways to alter it.

It has two pairs of two hands, with a nil, a blind nil, notes and a forfeit in game 3. Users keep
such files, so it is never written again: it must go on opening and verifying as it is.
"""

import json
from functools import reduce
from operator import getitem
from pathlib import Path

from hypothesis import strategies as st

STORED = Path(__file__).parent / "version-1.json"
REMOVED = object()


def document():
    return json.loads(STORED.read_bytes())


def places(value, path=()):
    """The path of everything inside a JSON value."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*path, key)
            yield from places(value[key], (*path, key))


def at(match, path):
    return reduce(getitem, path, match)


def altered(path, value):
    match = document()
    if value is REMOVED:
        del at(match, path[:-1])[path[-1]]
    else:
        at(match, path[:-1])[path[-1]] = value
    return match


def in_lines(match):
    """The arena's own layout, as far as the document allows."""
    text = json.dumps(match, separators=(",", ":"))
    text = text.replace(',"games":[', ',"games":[\n').replace(',{"pair"', ',\n{"pair"')
    return (text.replace('],"private":', '\n],"private":') + "\n").encode()


def written(folder, match, layout=in_lines):
    path = folder / "match.json"
    path.write_bytes(layout(match))
    return path


def _places_by_kind():
    """So that the few keys of the header are picked as often as the hundreds of cards."""
    kinds = {}
    for path in places(document()):
        kinds.setdefault(tuple(key for key in path if isinstance(key, str)), []).append(path)
    return list(kinds.values())


ODD_VALUES = [
    *(REMOVED, None, True, 0, -1, 1, 2, 14, 10**30, 1.5, float("nan"), float("inf")),
    *("", "N", "NS", "AS", "a", "b", "nil", "blind-nil", "forfeit", "over", "x" * 5000),
    *("\x1b[2J\n", "\ud800", [], [[]], ["AS"], [None] * 4, {}, {"N": []}, {"\x1b\ud800": 1}),
]
PLACES_BY_KIND = _places_by_kind()

damaged_documents = st.builds(
    altered, st.sampled_from(PLACES_BY_KIND).flatmap(st.sampled_from), st.sampled_from(ODD_VALUES)
)
