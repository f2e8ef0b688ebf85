"""The job process. Each line that it prints has one key: `progress`, `result` or `error`."""

import json
import os
import pickle
import signal
import sys
import tempfile
import threading
from dataclasses import asdict, replace
from itertools import count
from pathlib import Path
from typing import Any

from ..archives.bundle import Bundle
from ..errors import ArchiveError, ArenaError
from ..sandbox.plain import PlainLauncher
from ..sandbox.platforms import Platform
from ..sandbox.probe import NoSandboxError, open_sandbox
from ..sandbox.process import Launcher
from ..sandbox.program import Program
from ..validation.imports import import_warnings
from ..validation.steps import ValidationResult
from ..validation.trial import validate
from .playing import play_for_the_record
from .specs import MatchJob, SandboxSettings, StoredBot, ValidationJob


def _say(**message: object) -> None:
    print(json.dumps(message), flush=True)


def _launcher(confinement: SandboxSettings) -> Launcher:
    try:
        return open_sandbox(confinement.limits, confinement.private)
    except NoSandboxError:
        if confinement.sandbox_required:
            raise
        return PlainLauncher(confinement.limits)


def _unpack(bot: StoredBot, confinement: SandboxSettings) -> Program:
    with bot.archive.open("rb") as file:
        bundle = Bundle.of_archive(file, bot.file_name, Platform.here(), confinement.archive_limits)
        return bundle.unpack(Path(tempfile.mkdtemp(), "bot"), bot.label)


def _validate(job: ValidationJob) -> dict[str, Any]:
    launcher = _launcher(job.confinement)
    try:
        program = _unpack(job.bot, job.confinement)
        verdict = validate(program, launcher, job.rules, job.clock, lambda at: _say(progress=at))
    except ArchiveError as error:
        return asdict(ValidationResult("start", str(error)))
    return asdict(replace(verdict, warnings=import_warnings(program, Platform.here())))


def _play(job: MatchJob) -> dict[str, Any]:
    launcher = _launcher(job.confinement)
    bots = {bot for team in job.lineup.values() for bot in team}
    programs = {bot: _unpack(bot, job.confinement) for bot in bots}
    lineup = {team: (programs[one], programs[two]) for team, (one, two) in job.lineup.items()}
    finished = count(1)
    return play_for_the_record(
        *(lineup, job.settings, launcher, job.replay, job.private_text),
        on_game=lambda _: _say(progress=str(next(finished))),
    )


def _stop_with_the_worker() -> None:
    """The worker holds the other end of standard input, however it ends."""
    os.read(sys.stdin.fileno(), 1)
    os.kill(os.getpid(), signal.SIGTERM)


def main() -> None:
    job = pickle.load(sys.stdin.buffer)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    threading.Thread(target=_stop_with_the_worker, daemon=True).start()
    with tempfile.TemporaryDirectory(prefix="job-") as tempfile.tempdir:
        try:
            _say(result=_play(job) if isinstance(job, MatchJob) else _validate(job))
        except (ArenaError, OSError) as error:
            _say(error=str(error))


if __name__ == "__main__":
    main()
