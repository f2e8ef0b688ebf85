"""The two ways in that fetch every dependency. They use the last commit, not the working tree."""

import os
import signal

import pytest

from tests.checkout import ROOT
from tests.end_to_end.installs import installed, run
from tests.servers import Server, is_alive

pytestmark = pytest.mark.full


class UnderMake(Server):
    def stop(self):
        """A terminal sends Ctrl-C to make and to its child alike."""
        if self.process.poll() is not None:
            return super().stop()
        family = self.process.children(recursive=True)
        self.process.children()[0].send_signal(signal.SIGINT)
        return super().stop()[0], family


def serves_and_takes_a_bot(server, commands, folder):
    env = os.environ | server.env | {"ARENA_URL": server.url}
    env["ARENA_TOKEN"] = run(commands / "arena", "admin", "adduser", "ada", env=env).split()[-1]
    run(commands / "arena", "new", "mybot", cwd=folder)
    assert "was accepted" in run(commands / "arena", "submit", "mybot", cwd=folder, env=env)
    server.wait_for(
        "a match", lambda: server.get("matches/?bot=ada/mybot&has_replay=true")["results"]
    )


def test_make_serve(tmp_path, sandbox):
    run("git", "clone", "--quiet", ROOT, tmp_path / "clone")
    make = ["sh", "-c", 'shift; exec make serve ARGS="$*"', "sh"]
    server = UnderMake(tmp_path / "clone", command=make)
    with server:
        serves_and_takes_a_bot(server, tmp_path / "clone/.venv/bin", tmp_path)
        _, family = server.stop()
        assert family
        assert not any(map(is_alive, family))
    with server:
        assert server.get("bots/ada/mybot/")["entries"]


def test_pip_install_from_git(tmp_path, sandbox):
    commands = installed(tmp_path / "venv", f"git+file://{ROOT}", borrow_dependencies=False)
    with Server(tmp_path / "anywhere", command=[commands / "arena"]) as server:
        serves_and_takes_a_bot(server, commands, tmp_path)
