"""What every kind of job sets up first: its sandbox, and its bots' files."""

import tempfile
from pathlib import Path

from ..archives.bundle import Bundle
from ..sandbox.plain import PlainLauncher
from ..sandbox.platforms import Platform
from ..sandbox.probe import NoSandboxError, open_sandbox
from ..sandbox.process import Launcher
from ..sandbox.program import Program
from .specs import SandboxSettings, StoredBot


def open_launcher(sandbox: SandboxSettings) -> Launcher:
    try:
        return open_sandbox(sandbox.limits, sandbox.private)
    except NoSandboxError:
        if sandbox.required:
            raise
        return PlainLauncher(sandbox.limits)


def unpack(bot: StoredBot, sandbox: SandboxSettings) -> Program:
    with bot.archive.open("rb") as file:
        bundle = Bundle.of_archive(file, bot.file_name, Platform.here(), sandbox.archive_limits)
        return bundle.unpack(Path(tempfile.mkdtemp(), "bot"), bot.label)
