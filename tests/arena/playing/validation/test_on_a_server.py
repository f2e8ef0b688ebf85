"""An upload's validation, on a real server whose data folder lies where bots would see it."""

import pytest

from tests.arena.sandbox.offered_package import offer_package
from tests.commands import arena_json, write_bot
from tests.servers import Server

pytestmark = [pytest.mark.full, pytest.mark.xdist_group("validation-server")]


@pytest.fixture(scope="module")
def server(sandbox, tmp_path_factory):
    package, env = offer_package(tmp_path_factory.mktemp("site"))
    server = Server(package, "--workers=1", env=env)
    server.data.mkdir()
    server.data.chmod(0o755)  # So that only the sandbox keeps a bot out.
    with server.use_short_games():
        yield server


@pytest.fixture(scope="module")
def ada(server):
    return server.as_user(server.add_user("ada"))


def test_a_rejected_version_is_told_what_check_says_and_leaves_the_last_playing(ada, tmp_path):
    bot = write_bot(tmp_path / "finesse")
    assert arena_json("submit", bot, env=ada)["status"] == "accepted"

    write_bot(bot, "def play(self, view): print('oh no'); os._exit(3)")
    second = arena_json("submit", bot, env=ada, status=1)
    local = arena_json("check", bot, "--ladder=open", env=ada, status=1)
    assert (second["status"], second["version"]) == ("rejected", 2)
    assert (second["reason"], second["output"]) == (local["reason"], local["output"])
    assert "oh no" in second["output"]

    (finesse,) = [b for b in arena_json("bots", env=ada)["results"] if b["name"] == "finesse"]
    assert [each["version"] for each in finesse["entries"] if each["state"] == "active"] == [1]


def test_an_upload_sees_an_empty_data_folder_and_none_of_the_settings(server, ada, tmp_path):
    (tmp_path / "looker.py").write_text(
        "import os, offered\n"
        "print(os.listdir(os.path.dirname(offered.__file__) + '/data'))\n"
        "print([name for name in os.environ if name.startswith(('ARENA', 'DJANGO'))])\n"
    )
    seen = arena_json("submit", tmp_path / "looker.py", env=ada, status=1)["output"]
    assert (server.data / "secret_key").exists()
    assert seen == "[]\n['ARENA_ADDRESS']\n"
