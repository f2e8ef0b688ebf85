"""Other releases of grpcio and protobuf than the pinned ones. They are fetched from the index."""

import os
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement

from spades_arena.playing.streams.channel import DIRECT_RELEASES
from tests.checkout import ROOT

CHANNEL = "tests/arena/playing/streams/test_channel.py"
WHOLE_BOTS = "tests/arena/sandbox/test_gallery_protocol.py"
MESSAGES = ("tests/protocol/test_wire.py", "tests/arena/playing/referee/test_packed.py")

pytestmark = pytest.mark.full


def oldest(name):
    needs = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    (limit,) = next(need for need in map(Requirement, needs) if need.name == name).specifier
    assert limit.operator == ">="
    return f"{name}=={limit.version}"


def passes_on(folder, requirements, *tests):
    def run(*arguments):
        env = os.environ | {"PYTHONPATH": str(folder)}
        command = [sys.executable, *map(str, arguments)]
        done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    install = ("-m", "uv", "pip", "install", "--python", sys.executable, "--only-binary=:all:")
    run(*install, "--target", folder, *requirements)
    assert run("-c", "import grpc; print(grpc.__file__)").startswith(str(folder))
    run("-m", "pytest", "-q", "-p", "no:django", "-m", "not full", *tests)


def test_the_oldest_releases_that_are_allowed(tmp_path, sandbox):
    passes_on(tmp_path, [oldest("grpcio"), oldest("protobuf")], CHANNEL, WHOLE_BOTS, *MESSAGES)


def test_the_newest_releases(tmp_path, sandbox):
    passes_on(tmp_path, ["grpcio", "protobuf"], CHANNEL, WHOLE_BOTS, *MESSAGES)


@pytest.mark.parametrize("release", DIRECT_RELEASES)
def test_each_release_that_gets_the_quicker_server(tmp_path, release):
    passes_on(tmp_path, [f"grpcio=={release}.*"], CHANNEL)
