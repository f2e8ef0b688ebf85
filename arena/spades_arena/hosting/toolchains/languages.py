"""The languages that a server can build, and how to tell which one a bot is in."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Final

CRATE_CHECKSUMS: Final = ".cargo-checksum.json"
"""`cargo vendor` writes one beside each crate, whatever the folder is called."""


@dataclass(frozen=True)
class Lock:
    """A file that may name other versions of the libraries than the host has."""

    file: str
    check: tuple[str, ...]
    """A command that succeeds if those versions are all there."""
    renew: tuple[str, ...]
    """A command that writes the file with the host's versions."""


@dataclass(frozen=True)
class Language:
    title: str
    tools: tuple[str, ...]
    """The programs that a `build` in this language starts with."""
    marks: tuple[str, ...]
    """Endings of file names, for a `build` that is a script or a Makefile."""
    no_library: str
    """A pattern for what its tools say when they would need the network."""
    how_to_carry: str
    carried: str = ""
    """The folder in which a bot's own libraries travel."""
    relink: tuple[str, ...] = ()
    """A command that restores the links among those, which an archive turns into copies."""
    lock: Lock | None = None
    products: tuple[str, ...] = ()
    """Folders that an earlier build left, which a server's must not start from."""
    warm: tuple[str, ...] = ()
    """Folders under /tmp that hold compiled libraries, from which every build starts."""


LANGUAGES: Final = {
    "go": Language(
        "Go",
        ("go",),
        (".go",),
        r"GOPROXY=off|no required module provides|missing go\.sum entry|go: downloading",
        "Run `go mod vendor`, and the vendor folder travels with the source.",
        carried="vendor",
        warm=("home/.cache/go-build",),
    ),
    "rust": Language(
        "Rust",
        ("cargo", "rustc"),
        (".rs",),
        r"no matching package named|failed to select a version|offline mode",
        "Run `cargo vendor`, and save the lines that it prints as .cargo/config.toml.",
        carried="vendor",
        lock=Lock("Cargo.lock", ("cargo", "fetch", "--locked"), ("cargo", "generate-lockfile")),
        products=("target",),
        warm=("build/target",),
    ),
    "java": Language(
        "Java",
        ("mvn", "javac"),
        (".java",),
        r"in offline mode|Read-only file system",
        "Build the jar yourself, with `arena submit` and no --source: a jar runs on any server.",
        products=("target",),
    ),
    "cpp": Language(
        "C++",
        ("c++", "g++", "gcc", "cc", "clang++", "cmake"),
        (".cc", ".cpp", ".cxx", ".c"),
        r"fatal error: \S+/\S+: No such file|cannot find -l",
        "Put the library's headers and sources in the bot's folder.",
        products=("obj",),
    ),
    "javascript": Language(
        "JavaScript",
        ("npm", "npx", "node"),
        (".js", ".mjs", ".cjs", ".ts"),
        r"ENOTCACHED",
        "Run `npm install`, and node_modules travels with the source. "
        "Keep `npm ci` out of a longer build, since it deletes that folder.",
        carried="node_modules",
        relink=("npm", "rebuild", "--ignore-scripts"),
        lock=Lock(
            "package-lock.json",
            ("npm", "ci", "--ignore-scripts", "--omit=dev"),
            ("npm", "install", "--ignore-scripts", "--package-lock-only"),
        ),
        products=("node_modules/.bin",),
    ),
}

_FOR_ANY_LANGUAGE: Final = ("make", "sh", "bash")


def language_of(build: Sequence[str], paths: Collection[str]) -> str | None:
    """The key in `LANGUAGES`, or None for a build that no server can run."""
    for name, language in LANGUAGES.items():
        if build[0] in language.tools:
            return name
    if build[0] not in _FOR_ANY_LANGUAGE and build[0].removeprefix("./") not in paths:
        return None
    carried = tuple(f"{each.carried}/" for each in LANGUAGES.values() if each.carried)
    own = [path for path in paths if not path.startswith(carried)]
    counts = {name: sum(p.endswith(each.marks) for p in own) for name, each in LANGUAGES.items()}
    commonest = max(counts, key=counts.__getitem__)
    return commonest if counts[commonest] else None


def not_built_here(language: str, offered: Collection[str]) -> str:
    titles = [each.title for name, each in LANGUAGES.items() if name in offered]
    return (
        f"This server does not build {LANGUAGES[language].title}. "
        + (f"It builds {', '.join(titles)}. " if titles else "")
        + "Build the bot on your own machine, as `arena submit` does without --source, or ask the "
        f"host to run: arena admin toolchain add {language}"
    )
