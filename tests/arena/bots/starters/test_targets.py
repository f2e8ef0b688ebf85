"""The recipes for a server's platform, and the one for any other machine."""

import struct
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

from spades_arena.bots.sources import Builder, open_bot
from spades_arena.errors import ArchiveError
from spades_arena.sandbox.platforms import Platform
from tests.arena.bots.starters.languages import each, every_native_language, require_tools
from tests.commands import arena, arena_json, arena_process
from tests.needs import require

HERE = Platform.here().name
ELSEWHERE = "linux-x86_64" if HERE == "linux-aarch64" else "linux-aarch64"
_SEGMENT_NAMING_A_LOADER = 3


def program_for(platform, starter):
    """Opening a bot refuses a program for any other processor."""
    with open_bot(str(starter), replace(Platform.here(), name=platform), Builder()) as bundle:
        program = f"bin/{platform}/bot"
        assert sorted(bundle.files) == [program, "bot.toml"]
        with bundle.files[program].open() as file:
            return file.read()


def is_static(elf):
    (start,) = struct.unpack_from("<Q", elf, 32)
    size, count = struct.unpack_from("<HH", elf, 54)
    kinds = [struct.unpack_from("<I", elf, start + size * n)[0] for n in range(count)]
    return elf.startswith(b"\x7fELF") and _SEGMENT_NAMING_A_LOADER not in kinds


@every_native_language
def test_on_linux_the_program_is_static_and_travels_alone(starter):
    require(HERE.startswith("linux"), "Linux")
    assert is_static(program_for(HERE, starter))


@pytest.mark.full
@each("go")
def test_go_builds_for_another_processor_unaided(starter):
    assert is_static(program_for(ELSEWHERE, starter))


@each("rust")
def test_rust_builds_for_another_processor_or_names_the_target_to_add(starter):
    triple = f"{ELSEWHERE.removeprefix('linux-')}-unknown-linux-musl"
    libraries = subprocess.check_output(["rustc", "--print=target-libdir", "--target", triple])
    if Path(libraries.decode().strip()).is_dir():
        assert is_static(program_for(ELSEWHERE, starter))
    else:
        with pytest.raises(ArchiveError, match=f"needs: rustup target add {triple}"):
            program_for(ELSEWHERE, starter)


@each("cpp")
def test_cpp_prints_the_command_that_builds_for_another_processor(starter):
    with pytest.raises(ArchiveError) as refusal:
        program_for(ELSEWHERE, starter)
    assert f"docker run --rm --platform {ELSEWHERE.replace('-', '/')} " in str(refusal.value)
    assert f'make bin/{ELSEWHERE}/bot"' in str(refusal.value)


@each("cpp")
def test_without_grpc_cpp_names_the_packages(language, tmp_path):
    require_tools(language)
    arena("new", tmp_path / "bot", "--language", language)
    hidden = {"PKG_CONFIG_LIBDIR": str(tmp_path), "PKG_CONFIG_PATH": ""}
    said = arena_process("check", tmp_path / "bot", env=hidden, status=1).stdout
    assert "apt-get install g++ make pkg-config libgrpc++-dev" in said


@every_native_language
def test_the_recipe_for_a_machine_with_no_target_plays_too(starter):
    manifest = starter / "bot.toml"
    manifest.write_text(manifest.read_text().partition("[target.")[0])
    assert arena_json("check", starter, "--no-sandbox")["passed"]
