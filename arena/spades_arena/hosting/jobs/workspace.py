"""What every kind of job sets up first: its sandbox, and its bots' files."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from spades_arena.bots.archives.bundle import Bundle
from spades_arena.sandbox.plain import PlainLauncher
from spades_arena.sandbox.platforms import Platform
from spades_arena.sandbox.probe import NoSandboxError, open_sandbox
from spades_arena.sandbox.process import Launcher
from spades_arena.sandbox.program import Program

from .specs import SandboxSettings, StoredBot


def open_launcher(sandbox: SandboxSettings) -> Launcher:
    try:
        # A job that requires a sandbox goes only to a worker that tried one when it started.
        return open_sandbox(
            sandbox.limits, sandbox.private, "passed" if sandbox.required else "now"
        )
    except NoSandboxError:
        if sandbox.required:
            raise
        return PlainLauncher(sandbox.limits)


@contextmanager
def open_stored(bot: StoredBot, sandbox: SandboxSettings) -> Iterator[Bundle]:
    with bot.archive.open("rb") as file:
        yield Bundle.of_archive(file, bot.file_name, Platform.here(), sandbox.archive_limits)


def new_folder() -> Path:
    return Path(tempfile.mkdtemp(), "bot")


def program_of(bot: StoredBot, bundle: Bundle) -> Program:
    return replace(bundle.unpack(new_folder(), bot.label), has_judge=bot.has_judge)


def unpack(bot: StoredBot, sandbox: SandboxSettings) -> Program:
    with open_stored(bot, sandbox) as bundle:
        return program_of(bot, bundle)
