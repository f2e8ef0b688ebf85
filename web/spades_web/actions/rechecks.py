"""Asking for a match's rechecks, and adding what they find to each version's record."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Final

from spades_arena.stats.betting import added, wealth_after
from spades_arena.workbench.rechecks.records import RecheckResult, ladder_share

from ..models.matches import Match, MatchKind
from ..models.rechecks import Rechecks

_EXAMPLES: Final = 10


def recheck_shares(match: Match) -> dict[str, float]:
    """Of the match's CPU time, for each upload. A tournament has few games, so it gives most."""
    uploads = {version for version in match.versions if not version.bot.owner.is_house}
    if match.kind == MatchKind.TOURNAMENT:
        return dict.fromkeys(map(str, uploads), 1.0)
    stored = {each.version_id: each for each in Rechecks.objects.filter(version__in=uploads)}
    records = {str(version): stored.get(version.pk, Rechecks()) for version in uploads}
    return {
        label: ladder_share(len(uploads), record.wealth, record.decisions, record.differences)
        for label, record in records.items()
        if match.rated or match.kind == MatchKind.MARKING
    }


def record_rechecks(match: Match, results: Mapping[str, RecheckResult]) -> None:
    """In the transaction that finishes the match, so that its result never counts without them."""
    for version in sorted(set(match.versions), key=lambda version: version.pk):
        if found := results.get(str(version)):
            record, _ = Rechecks.objects.select_for_update().get_or_create(version=version)
            if not record.is_proof:
                _add(record, found, match.pk)


def _add(record: Rechecks, found: RecheckResult, match_id: int) -> None:
    record.matches += 1
    record.decisions += found.decisions
    record.differences += found.differences
    record.valued += found.valued
    record.gain += found.gain
    examples = [*record.examples, *(asdict(each) | {"match": match_id} for each in found.examples)]
    record.examples = sorted(examples, key=lambda each: -each["gain"])[:_EXAMPLES]
    record.winnings = added(record.winnings, found.winnings)
    record.wealth = wealth_after(record.winnings)
    record.save()
