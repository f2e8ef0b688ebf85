"""The job that asks a bot the server's secret positions. What it prints meanwhile is dropped."""

import tempfile
from collections.abc import Callable
from pathlib import Path

from spades_arena.playing.streams.clocked_player import ClockedPlayer
from spades_arena.workbench.fingerprints import fingerprint_of, own_files, reference_fingerprint

from .specs import FingerprintJob, FingerprintReport
from .workspace import open_launcher, unpack


def run_fingerprint(job: FingerprintJob, progress: Callable[[str], None]) -> FingerprintReport:
    launcher, program = open_launcher(job.sandbox), unpack(job.bot, job.sandbox)
    files = own_files(program.folder)
    with tempfile.TemporaryDirectory() as scratch:
        player = ClockedPlayer(program, launcher, job.clock, Path(scratch))
        answers = fingerprint_of(player, job.seed, job.clock, launcher.limits.memory_mb)
    references = {name: reference_fingerprint(name, job.seed) for name in job.references}
    return FingerprintReport(answers, files, references)
