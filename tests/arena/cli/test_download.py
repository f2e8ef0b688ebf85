"""`arena download`, against a stand-in for a server."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tests.commands import arena, arena_json


def match(number, a, b, wins, losses, draws=0, ladder="open"):
    teams, score = {"a": [a, a], "b": [b, b]}, {"a": wins, "b": losses}
    return {"id": number, "ladder": ladder, "teams": teams, "wins": score, "draws": draws}


def entry(version, state, ladder="open"):
    return {"version": version, "state": state, "ladder": ladder}


NEW = match(9, "ada/mybot@2", "house/search@1", 4, 15, 1)
OLD = match(7, "bob/other@3", "ada/mybot@1", 12, 8)


@pytest.fixture
def routes():
    return {
        "me/": {"name": "ada"},
        "matches/": {"next": None, "results": [NEW, OLD]},
        "matches/7/": OLD,
        "matches/7/replay/": {"match_id": 7},
        "matches/9/replay/": {"match_id": 9},
        "bots/ada/mybot/": {"entries": [entry(2, "active"), entry(1, "replaced")]},
    }


@pytest.fixture
def asking(routes, tmp_path):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            found = routes.get(self.path.removeprefix("/api/v1/").partition("?")[0].lower())
            self.send_response(200 if found else 404)
            self.end_headers()
            self.wfile.write(json.dumps(found or {"detail": "Not found."}).encode())

        def log_message(self, *_):
            """Standard error is the command's."""

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        url = f"http://127.0.0.1:{server.server_port}"
        yield {"env": {"ARENA_URL": url, "ARENA_TOKEN": "token"}, "cwd": tmp_path}
        server.shutdown()


LOSSES = ("download", "--bot", "MyBot", "--losses", "--last", 5)


def test_paths_stand_alone_and_each_match_is_explained_beside_them(asking, tmp_path):
    done = arena(*LOSSES, **asking)
    assert done.stdout == "match-9.json\nmatch-7.json\n"
    assert json.loads((tmp_path / "match-7.json").read_text()) == {"match_id": 7}
    assert done.stderr.splitlines() == [
        "  Match 9: ada/mybot@2 lost to house/search@1, 4 - 15 with 1 drawn.",
        "  Match 7: ada/mybot@1 lost to bob/other@3, 8 - 12.",
        "Warning: ada/mybot@1 played match 7, and is not the version in play. "
        "To get only the one in play, use --bot ada/mybot@2",
    ]


def test_json_has_the_same_facts(asking):
    new, old = arena_json(*LOSSES, **asking)["replays"]
    assert new["in_play"] is True
    assert old == {
        "match": 7,
        "file": "match-7.json",
        "team": "b",
        "version": "ada/mybot@1",
        "opponent": "bob/other@3",
        "score": {"wins": 8, "losses": 12, "draws": 0},
        "in_play": False,
    }


def test_the_version_in_play_is_that_of_the_matchs_own_ladder(asking, routes):
    routes["matches/"]["results"] = [OLD | {"ladder": "class"}]
    routes["bots/ada/mybot/"]["entries"].append(entry(1, "paused", "class"))
    assert "Warning" not in arena(*LOSSES, **asking).stderr


def test_when_two_versions_met_the_loss_is_the_losers(asking, routes):
    routes["matches/"]["results"] = [match(7, "ada/mybot@2", "ada/mybot@1", 12, 8)]
    assert "ada/mybot@1 lost to ada/mybot@2, 8 - 12." in arena(*LOSSES, **asking).stderr


def test_a_mix_is_pointed_out_even_if_the_version_in_play_is_unknown(asking, routes):
    del routes["bots/ada/mybot/"]
    done = arena(*LOSSES, **asking)
    assert done.stdout == "match-9.json\nmatch-7.json\n"
    assert "different versions: ada/mybot@2, ada/mybot@1." in done.stderr


def test_a_named_match_is_saved_and_explained_before_a_wrong_number_fails(asking):
    done = arena("download", 7, 8, status=1, **asking)
    assert done.stdout == "match-7.json\n"
    assert "Match 7: bob/other@3 beat ada/mybot@1, 12 - 8." in done.stderr


def test_all_of_a_ladder_resumes_and_passes_over_a_replay_that_has_gone(routes, asking, tmp_path):
    listed = [each | {"games_played": 20} for each in (NEW, OLD)]
    routes["matches/"]["results"], old = listed, routes.pop("matches/7/replay/")
    words = ("download", "--all", "--ladder", "open", "--out", tmp_path / "games")
    counts = ("saved", "already_there", "gone", "games")
    assert list(map(arena_json(*words, **asking).get, counts)) == [1, 0, 1, 20]
    routes["matches/7/replay/"] = old
    del routes["matches/9/replay/"]
    assert list(map(arena_json(*words, **asking).get, counts)) == [1, 1, 0, 40]
    names = sorted(path.name for path in (tmp_path / "games").iterdir())
    assert names == ["match-7.json.gz", "match-9.json.gz"]
    assert "need --ladder" in arena("download", "--all", status=2, **asking).stderr
