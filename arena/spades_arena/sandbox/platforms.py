"""What a machine can run."""

from __future__ import annotations

import os
import platform
import shutil
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Final

RUNTIMES: Final = ("python", "node", "java")
BUILT_IN_PACKAGES: Final = ("grpcio", "protobuf", "numpy")
BUILT_IN_MODULES: Final = sys.stdlib_module_names | {
    "spades_engine",
    "spades_protocol",
    "grpc",
    "google",
    "numpy",
    "typing_extensions",
}
EXTRA_PACKAGES_VARIABLE: Final = "ARENA_BOT_PACKAGES"
SYSTEMS: Final = ("linux", "macos", "windows")
PROCESSORS: Final = ("x86_64", "aarch64")

_SYNONYMS: Final = {"darwin": "macos", "amd64": "x86_64", "x64": "x86_64", "arm64": "aarch64"}


def platform_name(text: str) -> str:
    """One spelling for each system and processor: `Darwin-arm64` is `macos-aarch64`."""
    return "-".join(_SYNONYMS.get(word, word) for word in text.lower().split("-"))


def extra_packages() -> list[str]:
    """The installed Python distributions that the host offers to bots."""
    return os.environ.get(EXTRA_PACKAGES_VARIABLE, "").replace(",", " ").split()


@dataclass(frozen=True)
class Platform:
    name: str
    python: str
    runtimes: frozenset[str]
    packages: frozenset[str]
    libc: str = ""
    """The version of glibc, which decides the wheels that will load."""

    @classmethod
    def here(cls) -> Platform:
        library, version = platform.libc_ver() if sys.platform == "linux" else ("", "")
        return cls(
            name=platform_name(f"{platform.system()}-{platform.machine()}"),
            python=f"{sys.version_info.major}.{sys.version_info.minor}",
            runtimes=frozenset(name for name in RUNTIMES if name == "python" or shutil.which(name)),
            packages=frozenset((*BUILT_IN_PACKAGES, *extra_packages())),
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
        )
