"""Counting a match's result, once, and keeping its replay for as long as the host wants."""

import logging
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.db import transaction

from spades_arena.hosting.jobs.specs import MatchReport
from spades_arena.stats.ratings.partnerships import MixedMatch, culprit
from spades_arena.teams import TEAMS, Team

from ..config.storage import StorageError, discard, store
from ..models.bots import Version
from ..models.jobs import MOST_FAILURES, from_now
from ..models.matches import Match
from ..queries.partners import rest_of_the_table
from .analyses import forget_analyses
from .fallbacks import note_conduct, pause_for_the_clock
from .leases import Lease, LeaseLostError
from .ratings import add_to_totals, mark_changed
from .rechecks import record_rechecks

log = logging.getLogger(__name__)


def show_games(lease: Lease[Match], progress: str) -> None:
    """Renew the lease, and keep the games that have just finished for the match's page."""
    games, replies, latest = (*progress.split(" ", 2), "", "")[:3]
    lease.renew(f"{games} {replies}", latest_games=latest[:1000])


def record_result(
    lease: Lease[Match], report: MatchReport, replay: Path, private_text: Path, seconds: float
) -> None:
    """Raises `LeaseLostError` if it comes too late.

    The files are stored first, under names of this attempt's own. So a finished match always has
    its replay, and a late attempt cannot overwrite the one that counted.
    """
    match, result = lease.job, report.summary
    names = _file_names(match, match.attempt)
    try:
        store(names[0], replay)
        store(names[1], private_text)
    except StorageError:
        _discard_unless_counted(match)
        raise
    outcome: dict[str, Any] = asdict(result.tally) | {
        "faults_a": result.faults["a"],
        "faults_b": result.faults["b"],
        "games": [game.encode() for game in result.games],
        "digest": report.digest.encode(),
        "isolation": asdict(result.isolation),
        "seconds": seconds,
        "latest_games": "",
        "replay": names[0],
        "private_text": names[1],
    }
    try:
        with transaction.atomic():
            if match.rated:
                # The ladder's lock comes before the match's, as it does when a season closes.
                mark_changed(match.contest.pk)
            too_slow = _house_bots_out_of_time(match, outcome["games"])
            outcome["rated"] = match.rated and not too_slow
            lease.finish(**outcome)
            for version in too_slow:
                pause_for_the_clock(match, version)
            for field, value in outcome.items():
                setattr(match, field, value)
            if match.rated:
                _count(match, result.cpu_seconds)
            record_rechecks(match, report.rechecks)
    except LeaseLostError:
        _discard_unless_counted(match)
        raise
    for earlier in range(1, match.attempt)[-MOST_FAILURES:]:
        discard(*_file_names(match, earlier))  # Its worker may have died just after storing them.
    log.info(
        "%s: %s %d - %d %s, in %.1f s",
        *(match, match.name_a, match.wins, match.losses, match.name_b, seconds),
    )


def _house_bots_out_of_time(match: Match, games: list[dict[str, Any]]) -> set[Version]:
    """A win over one would say nothing of the winner, and would bend the scale."""
    if not (match.rated and match.has_tight_clock):
        return set()
    places = (
        culprit(game) for game in games if game["fault"] and game["fault"]["kind"] == "timeout"
    )
    late = {match.versions[place] for place in places if place is not None}
    return {version for version in late if version.bot.owner.is_house}


def _file_names(match: Match, attempt: int) -> tuple[str, str]:
    stem = f"replays/{match.pk // 1000}/{match.pk}-{attempt}"
    return f"{stem}.json.gz", f"{stem}.private.json.gz"


def _discard_unless_counted(match: Match) -> None:
    """A commit whose answer was lost may have counted after all, with these very files."""
    names = _file_names(match, match.attempt)
    if not Match.objects.filter(pk=match.pk, replay=names[0]).exists():
        discard(*names)


def _count(match: Match, cpu_seconds: Mapping[Team, float]) -> None:
    entries = add_to_totals(match)
    mixed = MixedMatch(match.seed, tuple(entry.pk for entry in entries), match.games)
    faults = {"a": mixed.faults(0) + mixed.faults(1), "b": mixed.faults(2) + mixed.faults(3)}
    # One bad deal may show in all three matches of a table, so only the first judges conduct.
    is_judged = not rest_of_the_table(match).filter(pk__lt=match.pk).exists()
    for entry in dict.fromkeys(entries):
        places = [place for place, seated in enumerate(entries) if seated == entry]
        own, team = [kind for n in places for kind in mixed.faults(n)], TEAMS[places[0] // 2]
        if faults[team] and not own:
            match.seats.filter(version=entry.version_id).update(blameless=True)
        if is_judged:
            note_conduct(entry, len(match.games), own, match.pk)
        if (faults["a"] or faults["b"]) and not own:
            continue  # Another bot cut its games short.
        # The request that a bot hung on is missing from its CPU time, so it is charged the match.
        measured = (match.seconds if "timeout" in own else cpu_seconds[team]) / len(match.games)
        entry.seconds_per_game = (measured + (entry.seconds_per_game or measured)) / 2
        entry.save(update_fields=["seconds_per_game"])


def prune_replays(days: float, most: int | None = None) -> int:
    old = Match.objects.exclude(replay="").filter(finished_at__lt=from_now(-days * 24 * 3600))
    found = list(old.order_by("pk").values_list("pk", "replay", "private_text")[:most])
    for match, *files in found:
        # The row first: a crash in between leaves a stray file, never a promise of a missing one.
        Match.objects.filter(pk=match).update(replay="", private_text="")
        discard(*filter(None, files))
        forget_analyses(match)
    return len(found)
