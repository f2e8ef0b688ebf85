"""What each kind of job is asked to do, and what it answers."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final, Generic, TypeVar

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from spades_arena.bots.archives.members import ArchiveLimits
from spades_arena.playing.matches.summary import MatchSummary
from spades_arena.playing.referee.outcomes import GameOutcome
from spades_arena.playing.referee.settings import Clock, MatchSettings
from spades_arena.playing.validation.steps import ValidationResult
from spades_arena.sandbox.process import Isolation
from spades_arena.sandbox.program import BuildLimits, Limits
from spades_arena.teams import Team
from spades_arena.workbench.analysis.records import AnalysedGame
from spades_arena.workbench.rechecks.records import RecheckResult
from spades_engine import Rules

from ..toolchains.build import BuildResult
from ..toolchains.store import Toolchain
from .digest import Digest

R = TypeVar("R")

MOVES: Final = "moves: "
"""How the progress of a table begins."""


@dataclass(frozen=True)
class StoredBot:
    label: str
    archive: Path
    file_name: str
    """As it was uploaded, which is what marks a lone .py file."""
    has_judge: bool = True


@dataclass(frozen=True)
class SandboxSettings:
    limits: Limits
    archive_limits: ArchiveLimits
    private: tuple[Path, ...]
    """The host's files and folders that no bot may see."""
    required: bool


@dataclass(frozen=True)
class JobSpec(Generic[R]):
    sandbox: SandboxSettings

    @property
    def result_type(self) -> type[R]:
        raise NotImplementedError


@dataclass(frozen=True)
class BuildJob(JobSpec[BuildResult]):
    bot: StoredBot
    toolchain: Toolchain
    limits: BuildLimits
    program: Path
    """Where the built bot's zip goes."""

    result_type = BuildResult


@dataclass(frozen=True)
class FingerprintReport:
    answers: str
    files: dict[str, str]
    references: dict[str, str]
    """The answers of each that was asked for."""


@dataclass(frozen=True)
class FingerprintJob(JobSpec[FingerprintReport]):
    bot: StoredBot
    clock: Clock
    seed: str
    references: tuple[str, ...]
    """Those whose answers the server still lacks."""

    result_type = FingerprintReport


@dataclass(frozen=True)
class ValidationReport:
    result: ValidationResult
    fingerprint: FingerprintReport | None = None


@dataclass(frozen=True)
class ValidationJob(JobSpec[ValidationReport]):
    bot: StoredBot
    rules: Rules
    clock: Clock
    if_it_passes: FingerprintJob

    result_type = ValidationReport


@dataclass(frozen=True)
class MatchReport:
    summary: MatchSummary
    digest: Digest
    rechecks: dict[str, RecheckResult] = field(default_factory=dict)
    """By the bot's label."""


@dataclass(frozen=True)
class MatchJob(JobSpec[MatchReport]):
    lineup: dict[Team, tuple[StoredBot, StoredBot]]
    settings: MatchSettings
    replay: Path
    private_text: Path
    recheck_shares: dict[str, float] = field(default_factory=dict)
    """By label: the time for each bot's recheck, as a share of the match's CPU time."""

    result_type = MatchReport


@dataclass(frozen=True)
class TableReport:
    outcome: GameOutcome
    moves: list[str]
    isolation: Isolation


@dataclass(frozen=True)
class TableJob(JobSpec[TableReport]):
    seats: tuple[StoredBot | str, ...]
    """From North. A guest is given by its label."""
    settings: MatchSettings
    replay: Path
    private_text: Path

    result_type = TableReport


@dataclass(frozen=True)
class AnalysisJob(JobSpec[AnalysedGame]):
    replay: Path
    game: int

    result_type = AnalysedGame


class Message(BaseModel, Generic[R]):
    """A line from the job process. All but the last hold only `progress`."""

    progress: str = ""
    result: R | None = None
    error: str = ""
    errno: int | None = None
    """Of the system call that caused the error, if one did."""

    def as_line(self) -> str:
        """A bot's text may hold half a character, which only the standard library will write."""
        return json.dumps(self.model_dump(), default=to_jsonable_python)
