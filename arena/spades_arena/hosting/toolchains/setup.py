"""Preparing a host to build one language."""

import tempfile
from collections.abc import Callable
from pathlib import Path

from spades_arena.bots.archives.members import ArchiveLimits, File
from spades_arena.bots.starters.files import copy_starter, starter_files
from spades_arena.errors import HostError
from spades_arena.sandbox.platforms import Platform
from spades_arena.sandbox.probe import open_sandbox
from spades_arena.sandbox.program import BuildLimits

from .build import Build
from .compilers import prepare
from .inside import WARM_CACHE
from .languages import LANGUAGES
from .store import Toolchain, open_to_all, replacing
from .uploads import read_upload


def add_toolchain(
    home: Path,
    language: str,
    limits: BuildLimits,
    private: tuple[Path, ...],
    say: Callable[[str], None],
    *,
    with_trial: bool,
) -> Toolchain:
    """Any earlier one stays unless all goes well."""
    title = LANGUAGES[language].title
    if with_trial:
        open_sandbox(limits.of_sandbox(), private)  # Or its lack would be found minutes later.
    with replacing(home, language) as folder, tempfile.TemporaryDirectory() as scratch:
        say(f"Looking for {title}, and fetching its starter's libraries.")
        copy_starter(Path(scratch), language)
        toolchain = Toolchain(language, prepare(language, Path(scratch), folder), folder)
        toolchain.save()
        if with_trial:
            say("Building the starter in a sandbox, which can take a few minutes.")
            open_to_all(folder)
            _try_out(Build(toolchain, limits, ArchiveLimits(), private))
    return toolchain


def _try_out(build: Build) -> None:
    """The libraries that it compiles are kept, so that no author waits for them."""
    folder = build.toolchain.folder
    files = starter_files(build.toolchain.language).items()
    entries = ((path, File.of(content)) for path, content in files)
    source = read_upload(entries, Platform.here(), build.archive_limits, is_source=True).bundle
    result = build.run(source, folder / "partial", lambda _: None, for_warm_cache=True)
    if result.reason:
        raise HostError(f"{result.log}\nThe starter does not build here. {result.reason}")
    (folder / "partial").rename(folder / WARM_CACHE)
