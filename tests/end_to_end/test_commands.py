"""The client's commands against a real server."""

import json
import socket

import pytest

from tests.commands import arena, arena_json, write_bot

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def ada(server, tmp_path_factory):
    env = server.as_user(server.add_user("ada"))
    talker = "def bid(self, view): print('my secret plan'); return 3"
    done = arena("submit", write_bot(tmp_path_factory.mktemp("ada") / "talker", talker), env=env)
    assert f"ada/talker@1 was accepted, and plays on the ladder open: {server.url}/" in done.stdout
    assert "ms" in server.get("submissions/", env["ARENA_TOKEN"])["results"][0]["pace"]
    assert "CPU time" in done.stdout
    yield env
    arena("retire", "talker", env=env)


def test_a_submitted_bot_is_rated_and_its_replay_verifies(server, ada, tmp_path):
    def row():
        rows = arena_json("standings", env=ada)["results"]
        return next((r for r in rows if r["bot"] == "ada/talker" and r["games"]), None)

    with server.ladder_playing():
        rated = server.wait_for("a rating", row)
    assert rated["low"] < rated["elo"] < rated["high"]
    [saved] = arena_json("download", "--bot", "talker", "--out", tmp_path, env=ada)["replays"]
    arena("replay", "verify", saved["file"])
    assert server.get(f"matches/{saved['match']}/")["isolation"]["sandbox"]
    assert "my secret plan" in (tmp_path / f"match-{saved['match']}.json").read_text()
    assert "my secret plan" not in json.dumps(server.get(f"matches/{saved['match']}/replay/"))
    assert arena_json("debug", saved["file"], "house/random")["decisions"] > 0


def test_a_rejected_version_shows_its_output_and_leaves_the_last_playing(server, ada, tmp_path):
    (tmp_path / "v2.py").write_text("print('no module named plan')")
    done = arena("submit", tmp_path / "v2.py", "--name", "talker", env=ada, status=1)
    assert "no module named plan" in done.stdout + done.stderr
    assert [(e["version"], e["state"]) for e in server.get("bots/ada/talker/")["entries"]] == [
        (1, "active")
    ]


def test_a_challenge_with_a_mixed_partnership(ada, tmp_path):
    teams = ("talker+house/textbook", "house/novice+house/random")
    match = arena_json("challenge", *teams, "--pairs", 1, "--out", tmp_path / "r.json", env=ada)
    assert (match["status"], match["rated"], match["games_played"]) == ("finished", False, 2)
    replay = json.loads((tmp_path / "r.json").read_text())
    assert replay["teams"]["a"] == ["ada/talker@1", "house/textbook@1"]


@pytest.mark.full
def test_a_tournament_runs_by_itself_though_a_bot_crashes(server, ada, tmp_path):
    plan = tmp_path / "cup.toml"
    plan.write_text(
        'name = "Cup"\nformat = "single-elimination"\npairs = 1\nextra_pairs = 0\n'
        "deadline = 2099-01-01T00:00:00Z\n[options]\nmax_hands = 2\ntarget = 499\n"
    )
    server.admin("tournament", plan)
    # It passes validation under the ladder's rules, and crashes under the tournament's.
    crash = "def bid(self, view): return os.abort() if view.rules.target == 499 else 3"
    arena("submit", write_bot(tmp_path / "frail", crash), env=ada)
    arena("retire", "frail", env=ada)
    for command in ("enter", "withdraw", "enter"):
        arena(command, "cup", "frail@1", env=ada)
    arena("submit", write_bot(tmp_path / "plain"), "--tournament", "cup", env=ada)
    entry = {"bot": "house/textbook"}
    server.request("POST", "tournaments/cup/enter/", server.staff, json=entry).raise_for_status()
    close = "from django.utils.timezone import now; Tournament.objects.update(deadline=now())"
    server.admin("shell", "-c", close)

    server.wait_for("the end", lambda: server.get("tournaments/cup/")["status"] == "finished")
    *_, last = table = server.get("tournaments/cup/standings/")["results"]
    assert (len(table), last["bot"], last["wins"]) == (3, "ada/frail", 0)
    for match in server.get("matches/?tournament=cup")["results"]:
        arena("download", match["id"], "--out", tmp_path / "match.json", env=ada)
        assert "seed" in arena("replay", "verify", tmp_path / "match.json").stdout


def test_login_remembers_the_server(server, tmp_path):
    home = {"XDG_CONFIG_HOME": str(tmp_path)}
    assert "as grace" in arena("login", server.url, input=server.staff, env=home).stdout
    assert "house/textbook" in arena("standings", env=home).stdout


def test_each_mistake_gets_its_fix(server, tmp_path):
    def error(*arguments, token="", url=server.url, status=1):
        env = {"ARENA_URL": url, "ARENA_TOKEN": token}
        return arena(*arguments, env=env, status=status).stderr

    bot = write_bot(tmp_path / "bot")
    assert "/account/" in error("submit", bot, token="wrong")
    assert "The ladders are: open" in error("standings", "--ladder", "nope")
    assert "no match 99999" in error("download", 99999)
    assert "cannot be a bot's name" in error("submit", bot, "--name", "a b", token=server.staff)
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        down = f"http://127.0.0.1:{unheard.getsockname()[1]}"
        assert "arena serve" in error("standings", url=down)
    busy = arena("serve", "--port", server.port, "--data", tmp_path / "data", status=1)
    assert "--port" in busy.stderr
