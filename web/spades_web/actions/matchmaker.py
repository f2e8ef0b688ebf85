"""Keeping the workers supplied with ladder matches, for as long as any would settle something."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import product
from typing import Final

from django.db import transaction
from django.db.models import Q

from spades_arena.stats.pairings import drawn
from spades_arena.stats.pairings import ladder as pairing

from ..models.bots import Version
from ..models.entries import IS_PLAYING, Entry
from ..models.jobs import UNFINISHED, JobStatus, from_now
from ..models.ladders import Ladder
from ..models.matches import Match, with_lineups
from ..models.rechecks import IS_SUSPECT
from ..queries.meetings import HOUSE_GAMES, house_bots_owed, records_of
from ..queries.standings import with_ratings
from .matches import create_match, create_table, one_against_one

_SHARE_SECONDS: Final = 600
"""Fair shares count the matches made this recently."""
_COOLING_SECONDS: Final = 600


def make_matches(workers: int, *, house_only: bool) -> int:
    """Keep one match waiting beyond those being played. Returns how many were made.

    The queue stays that short so that each choice uses the latest ratings, and a new version never
    waits behind a backlog.
    """
    made = 0
    while made <= workers and _make_one(workers + 1, house_only):
        made += 1
    return made


def _make_one(wanted: int, house_only: bool) -> bool:
    unfinished = Match.objects.filter(status__in=UNFINISHED)
    if house_only:
        unfinished = unfinished.filter(needs_sandbox=False)
    unsettled = Entry.objects.filter(IS_PLAYING, Q(rating__settled=False) | IS_SUSPECT)
    ladders = Ladder.objects.filter(paused=False, pk__in=unsettled.values("ladder"))
    # Looked at first without the lock, which an idle or busy server then never takes.
    if unfinished.count() >= wanted or not ladders.exists():
        return False
    with transaction.atomic():
        # Two schedulers take turns here, and no season closes between the choice and the match.
        list(Ladder.objects.select_for_update(no_key=True).order_by("pk").values_list("pk"))
        pending = list(with_lineups(unfinished.only("ladder", "pairs", "rated")))
        if len(pending) >= wanted:
            return False
        by_ladder, by_owner = _seconds_used()
        pools = [_Pool(ladder, pending, house_only) for ladder in ladders.all()]
        pools.sort(key=lambda pool: (not pool.has_new, by_ladder.get(pool.ladder.pk, 0)))
        return any(pool.make_match(by_owner) for pool in pools)


def _seconds_used() -> tuple[dict[int, float], dict[int, float]]:
    """By ladder and by owner. Asked to group them, SQLite would read every match there is."""
    by_ladder: dict[int, float] = defaultdict(float)
    by_owner: dict[int, float] = defaultdict(float)
    recent = Match.objects.filter(created_at__gt=from_now(-_SHARE_SECONDS))
    for ladder, owner, seconds in recent.values_list("ladder", "sponsor", "seconds"):
        by_ladder[ladder] += seconds
        by_owner[owner] += seconds
    return by_ladder, by_owner


def _cooling_off(ladder: Ladder) -> set[int]:
    """Versions whose match the arena has just failed to play, and might fail to again.

    Either side may be the cause, but a house bot is suspected only when both sides are the house's.
    """
    # Found by the status alone, which is rare, and not among all of the ladder's matches.
    failed = Match.objects.filter(
        status=JobStatus.FAILED, finished_at__gt=from_now(-_COOLING_SECONDS)
    )
    cooling: set[Version] = set()
    for match in with_lineups(failed):
        if match.ladder_id == ladder.pk:
            sides = match.versions
            cooling.update([side for side in sides if not side.bot.owner.is_house] or sides)
    return {version.pk for version in cooling}


class _Pool:
    """A ladder's bots that can be given a match now."""

    def __init__(self, ladder: Ladder, pending: Sequence[Match], house_only: bool) -> None:
        self.ladder = ladder
        cooling = _cooling_off(ladder)
        self._entries = {
            entry.pk: entry
            for entry in with_ratings(ladder.entries.filter(IS_PLAYING))
            if entry.version.bot.owner.is_house or not house_only
            if entry.version_id not in cooling or entry.version.is_anchor
        }
        by_version = {entry.version_id: pk for pk, entry in self._entries.items()}
        self._pending: dict[int, Counter[int]] = {pk: Counter() for pk in self._entries}
        for match in pending:
            if match.ladder_id == ladder.pk and match.rated:
                seats = [by_version.get(version.pk, 0) for version in match.versions]
                for team, others in ((seats[:2], seats[2:]), (seats[2:], seats[:2])):
                    for own, other in product(set(team) - {0}, others):
                        self._pending[own][other] += match.pairs
        self._suspects = set(ladder.entries.filter(IS_SUSPECT).values_list("pk", flat=True))
        self._contenders = [self._contender(entry) for entry in self._entries.values()]
        self.has_new = any(bot.is_new and not bot.settled for bot in self._contenders)

    def _contender(self, entry: Entry) -> pairing.Contender:
        owner, rating = entry.version.bot.owner, entry.rating
        return pairing.Contender(
            id=entry.pk,
            owner=owner.pk,
            is_house=owner.is_house,
            is_anchor=entry.version.is_anchor,
            elo=rating.elo,
            margin=rating.margin,
            games=rating.games,
            pending_games=self._pending[entry.pk].total(),
            provisional=rating.provisional,
            settled=(rating.settled and entry.pk not in self._suspects) or entry.version.is_anchor,
            seconds_per_game=entry.seconds_per_game,
        )

    def make_match(self, seconds_used: dict[int, float]) -> bool:
        subject = pairing.choose_subject(self._contenders, seconds_used)
        if subject is None:
            return False
        records = records_of(self._entries[subject.id])
        played = Counter({other: tally.games for other, tally in records.items()})
        played += self._pending[subject.id]
        owed = house_bots_owed(self.ladder).get(subject.id, ())
        due = [bot for bot in self._contenders if bot.id in owed and played[bot.id] < HOUSE_GAMES]
        if self.ladder.is_drawn:
            table = drawn.choose_table(subject, self._contenders, played, [bot.id for bot in due])
            return table is not None and self._make_table(table)
        opponent = next(iter(due), None) or pairing.choose_opponent(
            subject, self._contenders, played
        )
        if opponent is None:
            return False
        pairs = pairing.choose_pairs(subject, opponent)
        first, second = self._entries[subject.id].version, self._entries[opponent.id].version
        create_match(
            self.ladder,
            one_against_one(first, second),
            pairs,
            sponsor_id=subject.owner,
            seconds=pairs * pairing.seconds_a_pair(subject, opponent),
        )
        return True

    def _make_table(self, table: Sequence[pairing.Contender]) -> bool:
        if len(set(table)) < 2:
            return False
        pairs = drawn.pairs_for(table)
        create_table(
            self.ladder,
            [self._entries[bot.id].version for bot in table],
            pairs,
            sponsor_id=table[0].owner,
            seconds=pairs * drawn.seconds_a_pair_at(table),
        )
        return True
