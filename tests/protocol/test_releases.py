"""Other releases of grpcio and protobuf than the pinned ones. They are fetched from the index."""

import os
import subprocess
import sys
from importlib.metadata import requires

import pytest
from packaging.requirements import Requirement

from tests.checkout import ROOT

CHANNEL = "tests/arena/playing/streams/test_channel.py"
WHOLE_BOTS = "tests/arena/sandbox/test_gallery_protocol.py"
MESSAGES = ("tests/protocol/test_wire.py", "tests/arena/playing/referee/test_packed.py")

pytestmark = pytest.mark.full


def allowed(name):
    return next(need for need in map(Requirement, requires("spades-arena")) if need.name == name)


def oldest(name):
    (limit,) = (each for each in allowed(name).specifier if each.operator == ">=")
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
    passes_on(tmp_path, [str(allowed("grpcio")), "protobuf"], CHANNEL, WHOLE_BOTS, *MESSAGES)


NEVER_RELEASED = ("1.77", "1.79")
RELEASES = allowed("grpcio").specifier.filter(f"1.{minor}" for minor in range(200))


@pytest.mark.parametrize("release", [each for each in RELEASES if each not in NEVER_RELEASED])
def test_each_release_of_grpcio_that_is_allowed(tmp_path, release):
    passes_on(tmp_path, [f"grpcio=={release}.*"], CHANNEL)
