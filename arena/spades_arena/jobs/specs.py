"""What a job process is asked to do."""

from dataclasses import dataclass
from pathlib import Path

from spades_engine import Rules

from ..archives.members import ArchiveLimits
from ..referee.settings import Clock, MatchSettings
from ..sandbox.program import Limits
from ..teams import Team


@dataclass(frozen=True)
class StoredBot:
    label: str
    archive: Path
    file_name: str
    """As it was uploaded, which is what marks a lone .py file."""


@dataclass(frozen=True)
class SandboxSettings:
    limits: Limits
    archive_limits: ArchiveLimits
    private: tuple[Path, ...]
    """The host's files and folders that no bot may see."""
    sandbox_required: bool


@dataclass(frozen=True)
class ValidationJob:
    confinement: SandboxSettings
    bot: StoredBot
    rules: Rules
    clock: Clock


@dataclass(frozen=True)
class MatchJob:
    confinement: SandboxSettings
    lineup: dict[Team, tuple[StoredBot, StoredBot]]
    settings: MatchSettings
    replay: Path
    private_text: Path
