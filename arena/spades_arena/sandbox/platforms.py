"""What a machine can run."""

from __future__ import annotations

import os
import platform
import shutil
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Final

from spades_arena.data_folder import TOOLCHAINS_VARIABLE

RUNTIMES: Final = ("python", "node", "java")
BUILT_IN_PACKAGES: Final = ("grpcio", "protobuf", "numpy")
BUILT_IN_MODULES: Final = sys.stdlib_module_names | {
    "spades_engine",
    "spades_protocol",
    "spades_arena.judge",
    "grpc",
    "google",
    "numpy",
    "typing_extensions",
}
EXTRA_PACKAGES_VARIABLE: Final = "ARENA_BOT_PACKAGES"
OFFERED_FOLDER: Final = "python/packages"
SYSTEMS: Final = ("linux", "macos", "windows")
PROCESSORS: Final = ("x86_64", "aarch64")

_SYNONYMS: Final = {"darwin": "macos", "amd64": "x86_64", "x64": "x86_64", "arm64": "aarch64"}


def platform_name(text: str) -> str:
    """One spelling for each system and processor: `Darwin-arm64` is `macos-aarch64`."""
    return "-".join(_SYNONYMS.get(word, word) for word in text.lower().split("-"))


def extra_packages() -> list[str]:
    """The installed Python distributions that the host offers to bots."""
    return os.environ.get(EXTRA_PACKAGES_VARIABLE, "").replace(",", " ").split()


def offered_folder() -> Path | None:
    """Where `arena admin toolchain add python` put the libraries that a server offers to bots."""
    home = os.environ.get(TOOLCHAINS_VARIABLE)
    folder = Path(home, OFFERED_FOLDER).resolve() if home else None
    return folder if folder and folder.is_dir() else None


def _offered_names() -> list[str]:
    folder = offered_folder()
    return [each.name.partition("-")[0] for each in folder.glob("*.dist-info")] if folder else []


@dataclass(frozen=True)
class Platform:
    name: str
    python: str
    runtimes: frozenset[str]
    packages: frozenset[str]
    libc: str = ""
    """The version of glibc, which decides the wheels that will load."""
    versions: Mapping[str, str] = field(default_factory=dict, hash=False)
    """Of the packages, where a server has stated them."""

    @classmethod
    def here(cls) -> Platform:
        library, version = platform.libc_ver() if sys.platform == "linux" else ("", "")
        return cls(
            name=platform_name(f"{platform.system()}-{platform.machine()}"),
            python=f"{sys.version_info.major}.{sys.version_info.minor}",
            runtimes=frozenset(name for name in RUNTIMES if name == "python" or shutil.which(name)),
            packages=frozenset((*BUILT_IN_PACKAGES, *extra_packages(), *_offered_names())),
            libc=version if library == "glibc" else "",
        )

    @classmethod
    def of_report(cls, report: Mapping[str, Any]) -> Platform:
        """From a worker's survey, or a server's `GET server/`."""
        return cls(
            report["platform"],
            report["python"],
            frozenset(report["runtimes"]),
            frozenset(report["packages"]),
            report["libc"],
            report["packages"],
        )
