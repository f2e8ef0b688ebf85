"""Who made the recorded moves, and whether the bot that is asked again is that one."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from spades_arena.sandbox.program import Program

from .selection import Selection


@dataclass(frozen=True)
class Authorship:
    bots: tuple[str, ...]
    """Those that held the selected seats, by the names and versions in the replay."""
    same_files: bool | None
    """None if the replay has no digests, or if the user starts the bot."""

    @classmethod
    def of(cls, selection: Selection, programs: Sequence[Program]) -> Authorship:
        header, team, seat = selection.replay.header, selection.team, selection.scope.seat
        if selection.only_faults and selection.chosen_games:
            fault = selection.chosen_games[0].fault
            seat = fault.seat if fault else None
        places = selection.places if seat is None else (seat // 2,)
        same = None
        if programs and header.hashes:
            same = all(programs[n].content_hash == header.hashes[team][n] for n in places)
        return cls(tuple(dict.fromkeys(header.teams[team][n] for n in places)), same)
