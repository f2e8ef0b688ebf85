import pytest

from spades_arena.browser.viewer.ownership import own_team
from spades_arena.replays.records import Header, Private

WROTE = {"logs": [{"seat": "N", "text": "hello"}]}


@pytest.mark.parametrize(
    ("a", "private", "own"),
    [
        pytest.param("bob/x@1", {"b": {}}, "b", id="the site names a silent bot's team"),
        pytest.param("house/novice@1", {"a": WROTE, "b": {}}, "b", id="the other is the house"),
        pytest.param("bob/x@1", {"a": WROTE, "b": {}}, "a", id="a download has one team's text"),
        pytest.param("bob/x@1", {"a": WROTE, "b": WROTE}, None, id="both are the reader's"),
        pytest.param("bob/x@1", {}, None, id="a passer-by"),
    ],
)
def test_the_readers_team(a, private, own):
    teams = {"a": [a, a], "b": ["ada/y@1"] * 2}
    header = Header.model_validate({"seed": "", "rules": {}, "teams": teams})
    assert own_team(header, Private.model_validate(private)) == own
