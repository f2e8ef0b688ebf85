"""The starters as test parameters, with the programs that each one needs."""

import shutil
import subprocess

import pytest

from spades_arena.bots.starters.catalogue import STARTERS
from tests.needs import require

_PROGRAMS = {
    "python": [],
    "javascript": ["node", "npm"],
    "go": ["go"],
    "rust": ["cargo", "cc"],
    "java": ["javac", "mvn"],
    "cpp": ["make", "c++", "pkg-config", "protoc", "grpc_cpp_plugin"],
}
_COLD_BUILD_SECONDS = 3600


def require_tools(language):
    for program in _PROGRAMS[language]:
        require(shutil.which(program), f"{program}, to build the {language} starter")
    if language == "cpp":
        found = subprocess.run(["pkg-config", "--exists", "grpc++", "protobuf"], check=False)
        require(found.returncode == 0, "gRPC for C++")


def each(*languages, in_every_run=("python",)):
    """One language's tests share a built folder, so they share a worker too."""
    return pytest.mark.parametrize(
        "language",
        [
            pytest.param(
                language,
                marks=[
                    pytest.mark.xdist_group(f"starter-{language}"),
                    pytest.mark.timeout(_COLD_BUILD_SECONDS),
                    *([] if language in in_every_run else [pytest.mark.full]),
                ],
            )
            for language in languages
        ],
    )


every_language = each(*STARTERS)
every_built_language = each(*(language for language in STARTERS if language != "python"))
every_native_language = each("go", "rust", "cpp")
