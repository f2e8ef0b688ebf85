"""Each language's usual commands, with its real tools, from a folder as its author left it."""

import json
import shutil
import subprocess
import zipfile
from functools import cache

import pytest

from spades_arena.bots.archives.members import ArchiveLimits
from spades_arena.bots.sources import Builder
from spades_arena.bots.starters.files import starter_files
from spades_arena.hosting.toolchains.build import Build
from spades_arena.hosting.toolchains.setup import add_toolchain
from spades_arena.hosting.toolchains.uploads import open_source
from spades_arena.sandbox.platforms import Platform
from spades_arena.sandbox.program import BuildLimits
from tests.arena.bots.starters.languages import require_tools
from tests.needs import require
from tests.toolchains import write_files

pytestmark = [pytest.mark.full, pytest.mark.xdist_group("usual-builds")]

RENEWED = "is written again with the server's versions"


@pytest.fixture(scope="module")
def toolchain(tmp_path_factory, sandbox):
    home = tmp_path_factory.mktemp("toolchains")

    @cache
    def added(language):
        require_tools(language)
        require(language != "cpp" or shutil.which("cmake"), "cmake")
        return add_toolchain(home, language, BuildLimits(), (), print, with_trial=False)

    return added


@pytest.fixture
def bot(tmp_path):
    return tmp_path / "bot"


@pytest.fixture
def build(toolchain, bot, tmp_path):
    def build(command, *run):
        words = ["sh", "-c", command] if "&&" in command else command.split()
        lists = {"build": words, "run": run, "include": ["bot.toml"]}
        write_files(bot, {"bot.toml": "".join(f"{k}={json.dumps(v)}\n" for k, v in lists.items())})
        with open_source(str(bot), Platform.here(), Builder()) as source:
            job = Build(toolchain(source.language), BuildLimits(), ArchiveLimits(), ())
            result = job.run(source.bundle, tmp_path / "built.zip", lambda _: None)
        if not result.reason:
            assert run[-1].removeprefix("./") in zipfile.ZipFile(tmp_path / "built.zip").namelist()
        return result

    return build


def on_the_laptop(bot, command):
    require(shutil.which(command.split()[0]), command.split()[0])
    done = subprocess.run(command.split(), cwd=bot, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_npm(build, bot):
    write_files(bot, starter_files("javascript"))
    on_the_laptop(bot, "npm install --package-lock-only --no-audit")
    for command in ("npm ci", "npm install", "npm ci --omit=dev && node --check main.js"):
        result = build(command, "node", "main.js")
        assert (result.reason, RENEWED in result.log) == ("", False)
    assert 'Missing script: "build"' in build("npm run build", "node", "main.js").reason

    lock = json.loads((bot / "package-lock.json").read_text())
    lock["packages"]["node_modules/long"] = {"version": "5.0.0"}
    write_files(bot, {"package-lock.json": json.dumps(lock)})
    result = build("npm ci", "node", "main.js")
    assert (result.reason, RENEWED in result.log) == ("", True)


def crate(dependency, body):
    return {
        "Cargo.toml": f'[package]\nname = "bot"\nedition = "2021"\n[dependencies]\n{dependency}',
        "src/main.rs": f"fn main() {{ {body}; }}",
        ".gitignore": "/target\nCargo.lock\n*.o\n*.md\n",
    }


CARGO = ("cargo build --release --locked", "./target/release/bot")


def test_cargo_with_the_servers_crates(build, bot):
    write_files(bot, crate('bytes = "1"', "bytes::Bytes::new()"))
    on_the_laptop(bot, "cargo generate-lockfile")
    assert build(*CARGO).reason == ""
    on_the_laptop(bot, "cargo update bytes --precise 1.5.0")
    result = build(*CARGO)
    assert (result.reason, RENEWED in result.log) == ("", True)

    write_files(bot, crate('bincode = "2"', ""))
    reason = build(*CARGO).reason
    assert "no matching package named `bincode`" in reason
    assert "Run `cargo vendor`" in reason


@pytest.mark.parametrize("folder", ["vendor", "third-party"])
def test_cargo_with_vendored_crates(build, bot, folder):
    write_files(bot, crate('bincode = "2"', "bincode::config::standard()"))
    write_files(bot, {".cargo/config.toml": on_the_laptop(bot, f"cargo vendor {folder}")})
    result = build(CARGO[0] + " --offline", CARGO[1])
    assert (result.reason, RENEWED in result.log) == ("", False)


def test_maven(build, bot):
    write_files(bot, starter_files("java"))
    jar = ("java", "-jar", "target/bot.jar")
    for command in ("mvn clean package", "mvn -B clean install -DskipTests"):
        assert build(command, *jar).reason == ""
    assert 'Unknown lifecycle phase "pakage"' in build("mvn pakage", *jar).reason


def test_go(build, bot):
    main = 'package main\nimport "google.golang.org/grpc/codes"\nfunc main() { println(codes.OK) }'
    files = {name: starter_files("go")[name] for name in ("go.mod", "go.sum")}
    write_files(bot, files | {"main.go": main})
    assert build("go mod download && go build -o bot .", "./bot").reason == ""
    on_the_laptop(bot, "go mod vendor")
    assert build("go build -mod=vendor -o bot .", "./bot").reason == ""


def test_cmake_make_and_the_compiler_alone(build, bot):
    lists = "cmake_minimum_required(VERSION 3.16)\nproject(bot CXX)\nadd_executable(bot bot.cc)\n"
    write_files(bot, {"CMakeLists.txt": lists, "bot.cc": "int main() {}"})
    assert build("make bot", "./bot").reason == ""
    assert build("g++ -O2 bot.cc -o bot", "./bot").reason == ""
    on_the_laptop(bot, "cmake -B build")
    on_the_laptop(bot, "cmake --build build")
    cmake = ("cmake -B build && cmake --build build", "./build/bot")
    assert build(*cmake).reason == ""
    on_the_laptop(bot, "cmake .")
    assert build("cmake . && make", "./bot").reason == ""

    write_files(bot, {"bot.cc": "int emperor(); int main() { return emperor(); }"})
    assert "undefined reference to `emperor()'" in build(*cmake).reason
    write_files(bot, {"CMakeLists.txt": lists + "find_package(Emperor REQUIRED)"})
    assert '"FindEmperor.cmake"' in build(*cmake).reason
