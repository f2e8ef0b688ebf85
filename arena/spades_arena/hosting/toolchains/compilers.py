"""Finding each language's compiler on the host, and fetching its starter's libraries.

This runs outside any sandbox and uses the network, so it is only ever given our own starters.
It fills a toolchain's folder, which a build then sees at `TOOLCHAIN_FOLDER`. Whatever lies in
`start` there is copied to the build's /tmp.
"""

import os
import re
import shutil
import subprocess
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final
from urllib.parse import urlsplit

from spades_arena.errors import HostError
from spades_arena.sandbox.runtimes import find_runtime

from .inside import HOME, TOOLCHAIN_FOLDER

_LIBRARIES: Final = f"{TOOLCHAIN_FOLDER}/libraries"
# A sandbox has /usr/bin and /usr/lib already. Any language may call the C compiler.
_FOR_C: Final = tuple(map(Path, ("/usr/include", "/usr/libexec", "/usr/share/pkgconfig")))
_INSTALL: Final = {
    "go": "Install Go 1.24 or later, from https://go.dev/doc/install",
    "rust": (
        "Install Rust 1.88 or later, from https://rustup.rs, and a linker: "
        "sudo apt-get install gcc libc6-dev"
    ),
    "java": "Install JDK 17 or later and Maven: sudo apt-get install default-jdk-headless maven",
    "javascript": "Install Node.js 18 or later, with npm: sudo apt-get install nodejs npm",
    "cpp": (
        "Install them: sudo apt-get install g++ make cmake pkg-config libgrpc++-dev "
        "libprotobuf-dev protobuf-compiler protobuf-compiler-grpc"
    ),
}


@dataclass(frozen=True)
class Compiler:
    version: str
    programs: tuple[Path, ...]
    """On the host. The folder of each goes on a build's PATH."""
    paths: tuple[Path, ...] = ()
    """The host's files that a build sees, where they lie."""
    environment: dict[str, str] = field(default_factory=dict)


class _MissingError(Exception):
    pass


def prepare(language: str, starter: Path, folder: Path) -> Compiler:
    """`starter` is a copy of the language's starter, which this may change."""
    try:
        return _PREPARE[language](starter, folder)
    except _MissingError as error:
        raise HostError(f"{error} {_INSTALL[language]}") from None


def _ask(*command: str, cwd: Path | None = None) -> str:
    """A program on the PATH may be a version manager's shim, so it is asked where it lives."""
    if shutil.which(command[0]) is None:
        raise _MissingError(f"{command[0]} is not on the PATH.")
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise _MissingError(f"`{' '.join(command)}` failed. {done.stderr.strip()[-500:]}".strip())
    return done.stdout.strip()


def _version(name: str, said: str, oldest: str) -> str:
    def numbers(version: str) -> list[int]:
        return list(map(int, version.split(".")))

    found = re.search(r"\d+(\.\d+)*", said)
    if found is None or numbers(found[0]) < numbers(oldest):
        raise _MissingError(
            f"This {name} is {found[0] if found else repr(said)}, which is too old."
        )
    return found[0]


def _fetch(starter: Path, *command: str, **environment: str) -> None:
    done = subprocess.run(
        command,
        cwd=starter,
        env=os.environ | environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )
    if done.returncode:
        raise HostError(
            f"Could not fetch the starter's libraries, which needs the network. {command[0]} "
            f"said:\n{done.stdout[-3000:].rstrip()}"
        )


def _system_program(name: str) -> Path:
    """A sandbox sees no /usr/local."""
    found = shutil.which(name, path="/usr/bin:/bin")
    if found is None:
        raise _MissingError(f"{name} is not in /usr/bin.")
    return Path(found)


def _write(file: Path, text: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)


def _go(starter: Path, folder: Path) -> Compiler:
    version, _, place = _ask("go", "env", "GOVERSION", "GOROOT").partition("\n")
    version, root = _version("Go", version, "1.24"), Path(place).resolve()
    # Without the flag, Go leaves folders that not even their owner can remove.
    _fetch(starter, "go", "mod", "download", "-modcacherw", GOMODCACHE=str(folder / "libraries"))
    # Debian keeps the sources apart, and links to them.
    linked = [
        each.resolve() for each in (*root.iterdir(), *root.glob("pkg/*")) if each.is_symlink()
    ]
    program = root / "bin" / "go"
    environment = {"GOROOT": str(root), "GOMODCACHE": _LIBRARIES, "GOTOOLCHAIN": "local"}
    environment |= {"GOPROXY": "off", "GOSUMDB": "off"}
    return Compiler(version, (program,), (root, program.resolve(), *linked, *_FOR_C), environment)


def _rust(starter: Path, folder: Path) -> Compiler:
    version = _version("Rust", _ask("rustc", "--version"), "1.88")
    root = Path(_ask("rustc", "--print", "sysroot")).resolve()
    _ask("cargo", "--version")
    linker = _system_program("cc")
    _fetch(starter, "cargo", "vendor", "--respect-source-config", str(folder / "libraries"))
    _write(
        folder / "start/home/.cargo/config.toml",
        f'source.crates-io.replace-with = "cache"\nsource.cache.directory = "{_LIBRARIES}"\n'
        "net.offline = true\nbuild.jobs = 1\n",
    )
    programs = (root / "bin" / "cargo", root / "bin" / "rustc", linker)
    return Compiler(version, programs, (root / "bin", root / "lib", *_FOR_C))


def _java(starter: Path, folder: Path) -> Compiler:
    java = find_runtime("java")
    if java is None or not java.executable.with_name("javac").exists():
        raise _MissingError("No JDK is on the PATH.")
    version = _version("Java", java.version, "17")
    maven = re.search(r"Maven home: (.+)", _ask("mvn", "--batch-mode", "--version"))
    if maven is None:
        raise _MissingError("mvn does not say where it is installed.")
    # A copy, since the host's own settings may hold passwords.
    shutil.copytree(
        maven[1].strip(),
        folder / "maven",
        ignore=shutil.ignore_patterns("settings*.xml", "man"),
        ignore_dangling_symlinks=False,
    )
    home, libraries = str(java.executable.parents[1]), folder / "libraries"
    # A build cannot write to the libraries, and no bot needs its jar installed among them.
    no_install = "-Dmaven.install.skip=true"
    mvn = ("mvn", "--batch-mode", "--quiet", f"-Dmaven.repo.local={libraries}", no_install)
    _fetch(starter, *mvn, "clean", "install", JAVA_HOME=home)  # The plugins of every usual phase.
    # These tie each library to the repository that it came from, which a build does not know.
    for note in (*libraries.rglob("_remote.repositories"), *libraries.rglob("*.lastUpdated")):
        note.unlink()
    _write(
        folder / "start/home/.m2/settings.xml",
        f"<settings><localRepository>{_LIBRARIES}</localRepository>"
        "<offline>true</offline></settings>\n",
    )
    environment = {
        "JAVA_HOME": home,
        "PATH": f"{TOOLCHAIN_FOLDER}/maven/bin",
        "MAVEN_OPTS": (
            f"-Duser.home={HOME} -Xmx768m -XX:+UseSerialGC -XX:ActiveProcessorCount=1 "
            f"-XX:TieredStopAtLevel=1 {no_install}"
        ),
    }
    return Compiler(version, (java.executable.with_name("javac"),), java.paths, environment)


def _javascript(starter: Path, folder: Path) -> Compiler:
    node = find_runtime("node")
    if node is None:
        raise _MissingError("node is not on the PATH.")
    version = _version("Node.js", node.version, "18")
    npm = Path(_ask("npm", "exec", "--call", "echo $npm_execpath", cwd=starter)).resolve()
    # The cache is looked up by address, so a build must be told where it was filled from.
    registry = _ask("npm", "config", "get", "registry", cwd=starter)
    if "@" in urlsplit(registry).netloc:
        raise HostError("Every build could read the password in npm's registry. Use a token there.")
    cache = folder / "start/home/.npm"
    options = ("--no-audit", "--no-fund", f"--cache={cache}", "--logs-max=0")
    # A lock file may hold no addresses. `ci` then asks for other listings than `install` does.
    for command in ("install", "ci"):
        _fetch(starter, "npm", command, *options, "--omit-lockfile-registry-resolved")
    (folder / "bin").mkdir()
    for name in ("npm", "npx"):
        (folder / "bin" / name).symlink_to(npm.with_name(f"{name}-cli.js"))
    environment = {"PATH": f"{TOOLCHAIN_FOLDER}/bin", "npm_config_offline": "true"}
    environment |= {"npm_config_registry": registry, "npm_config_logs_max": "0"}
    environment |= {f"npm_config_{name}": "false" for name in ("audit", "fund", "update_notifier")}
    paths = (*node.paths, npm.parents[1], *_FOR_C)
    return Compiler(version, (node.executable, npm), paths, environment)


def _cpp(starter: Path, folder: Path) -> Compiler:
    """Its libraries are the system's own."""
    names = ("g++", "make", "pkg-config", "protoc", "grpc_cpp_plugin", "cmake")
    programs = tuple(map(_system_program, names))
    grpc = _ask(str(programs[2]), "--modversion", "grpc++")
    version = f"{_ask(str(programs[0]), '-dumpfullversion')} with gRPC {grpc}"
    return Compiler(version, programs, (*_FOR_C, *Path("/usr/share").glob("cmake*")))


_PREPARE: Final[dict[str, Callable[[Path, Path], Compiler]]] = {
    "go": _go,
    "rust": _rust,
    "java": _java,
    "javascript": _javascript,
    "cpp": _cpp,
}
