"""What a bot has to fit: a ladder's rules and clock, and the workers' platform and limits."""

from __future__ import annotations

from dataclasses import dataclass, field, fields, replace
from typing import TYPE_CHECKING, Any

from spades_arena.bots.archives.members import ArchiveLimits
from spades_arena.playing.referee.settings import Clock
from spades_arena.sandbox.platforms import Platform
from spades_arena.sandbox.program import Limits
from spades_engine import Rules

if TYPE_CHECKING:
    from .connection import Connection


@dataclass(frozen=True)
class Terms:
    """The defaults are those of a new server on this machine."""

    rules: Rules = field(default_factory=Rules)
    clock: Clock = field(default_factory=Clock)
    limits: Limits = field(default_factory=Limits)
    archive_limits: ArchiveLimits = field(default_factory=ArchiveLimits)
    platform: Platform = field(default_factory=Platform.here)

    @classmethod
    def of_server(cls, server: dict[str, Any]) -> Terms:
        return cls(
            limits=Limits(**_known(Limits, server["limits"])),
            archive_limits=ArchiveLimits(**_known(ArchiveLimits, server["limits"])),
            platform=Platform.of_report(server),
        )

    @classmethod
    def of_ladder(cls, connection: Connection, slug: str) -> Terms:
        from .connection import route

        ladder = connection.get(route("ladders", slug))
        return replace(
            cls.of_server(connection.get("server/")),
            rules=Rules().with_options(ladder["rules"]),
            clock=Clock(**_known(Clock, ladder["clock"])),
        )


def _known(kind: Any, values: dict[str, int]) -> dict[str, int]:
    """A newer server may state more than this client knows of."""
    return {each.name: values[each.name] for each in fields(kind) if each.name in values}
