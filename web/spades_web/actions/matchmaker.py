"""Keeping the workers supplied with ladder matches, for as long as any would settle something."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import Final

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.db.models.functions import Now

from spades_arena.stats.pairings import drawn
from spades_arena.stats.pairings import ladder as pairing

from ..models.bots import Version
from ..models.entries import IS_PLAYING, Entry
from ..models.jobs import UNFINISHED, JobStatus, from_now
from ..models.ladders import Ladder
from ..models.matches import FOR_A_RANK, Match, MatchSeat, with_lineups
from ..models.rechecks import IS_SUSPECT
from ..queries.contenders import IS_NEWCOMER, contenders, with_a_guess
from ..queries.meetings import HOUSE_GAMES, games_by_opponent
from .matches import create_match, create_table, one_against_one

_SHARE_SECONDS: Final = 600
"""Fair shares count the matches made this recently."""
_COOLING_SECONDS: Final = 600
_MADE_AT_ONCE: Final = 12
"""Under one lock, which is then held for a fraction of a second."""


def make_matches(workers: int, *, house_only: bool) -> None:
    """Keep a few matches waiting beyond those being played: enough to last through a refit.

    The queue stays that short so that each choice uses the latest ratings. Matches for a rank have
    such a queue of their own, ahead of the other, so a new version never waits behind a backlog.
    """
    wanted = workers + 1 + workers // 3
    unfinished = Match.objects.filter(status__in=UNFINISHED)
    if house_only:
        unfinished = unfinished.filter(needs_sandbox=False)
    else:
        while _make_some(wanted, unfinished.filter(priority__gte=FOR_A_RANK), IS_NEWCOMER):
            pass
    unsettled = IS_PLAYING & (Q(rating__settled=False) | IS_SUSPECT)
    while _make_some(wanted, unfinished, unsettled, house_only):
        pass


def _make_some(wanted: int, queue: QuerySet[Match], wanting: Q, house_only: bool = False) -> bool:
    """Whether there may be more to make."""
    ladders = Ladder.objects.filter(
        paused=False, pk__in=Entry.objects.filter(wanting).values("ladder")
    ).exclude(closing_until__gt=Now())
    # Looked at first without the lock, which an idle or busy server then never takes.
    if queue.count() >= wanted or not ladders.exists():
        return False
    with transaction.atomic():
        # Two schedulers take turns here, and no season closes between the choice and the match.
        list(Ladder.objects.select_for_update(no_key=True).order_by("pk").values_list("pk"))
        room, shares = wanted - queue.count(), _Shares(for_a_rank=wanting is IS_NEWCOMER)
        pools = [_Pool(ladder, shares, house_only) for ladder in ladders.all()]
        while room > 0 and shares.made < _MADE_AT_ONCE:
            pools.sort(key=lambda pool: shares.by_ladder[pool.ladder.pk])
            if not (made := next(filter(None, (pool.make_matches() for pool in pools)), 0)):
                return False
            room -= made
        return room > 0


class _Shares:
    """The worker time that each ladder and owner has had lately: in all, or for ranks."""

    def __init__(self, *, for_a_rank: bool) -> None:
        self.for_a_rank, self.made = for_a_rank, 0
        self.by_ladder: dict[int | None, float] = defaultdict(float)
        self.by_owner: dict[int, float] = defaultdict(float)
        recent = _recent().filter(priority=FOR_A_RANK) if for_a_rank else _recent()
        # Asked to group them, SQLite would read every match there is.
        for ladder, owner, seconds in recent.values_list("ladder", "sponsor", "seconds"):
            self.by_ladder[ladder] += seconds
            self.by_owner[owner] += seconds

    def add(self, match: Match) -> None:
        self.by_ladder[match.ladder_id] += match.seconds
        self.by_owner[match.sponsor_id] += match.seconds
        self.made += 1


def _recent() -> QuerySet[Match]:
    return Match.objects.filter(created_at__gt=from_now(-_SHARE_SECONDS))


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
    return {version.pk for version in cooling if not version.is_anchor}


def _uncounted(ladder: Ladder) -> list[tuple[list[int], int, bool]]:
    """The rated matches that the ratings lack: four versions, the pairs, and if it is over."""
    unfinished = Match.objects.filter(status__in=UNFINISHED)
    # In two steps, each by an index, or the database would go through all the ladder's matches.
    found = list(unfinished.values_list("pk", "ladder", "rated", "pairs", "status"))
    if ladder.fitted_revision < ladder.revision:
        since = _recent().filter(finished_at__gt=F("ladder__fitted_at"))
        found += since.values_list("pk", "ladder", "rated", "pairs", "status")
    ours = {
        pk: (list[int](), pairs, status == JobStatus.FINISHED)
        for pk, where, rated, pairs, status in found
        if where == ladder.pk and rated and status in (*UNFINISHED, JobStatus.FINISHED)
    }
    seats = MatchSeat.objects.filter(match__in=ours).order_by("team", "position")
    for match, version in seats.values_list("match", "version"):
        ours[match][0].append(version)
    return list(ours.values())


class _Pool:
    """A ladder's bots that can be given a match now, by their versions' ids."""

    def __init__(self, ladder: Ladder, shares: _Shares, house_only: bool) -> None:
        self.ladder, self._shares = ladder, shares
        cooling = _cooling_off(ladder)
        suspects = set(ladder.entries.filter(IS_SUSPECT).values_list("pk", flat=True))
        self._bots = {
            version: replace(bot, settled=False) if bot.id in suspects else bot
            for version, bot in contenders(ladder.entries.filter(IS_PLAYING)).items()
            if version not in cooling and (bot.is_house or not house_only)
        }
        self._version_of = {bot.id: version for version, bot in self._bots.items()}
        self._unplayed: dict[int, Counter[int]] = defaultdict(Counter)
        for uncounted in _uncounted(ladder):
            self._note(*uncounted)

    def _note(self, versions: Sequence[int], pairs: int, is_over: bool = False) -> None:
        for team, others in ((versions[:2], versions[2:]), (versions[2:], versions[:2])):
            for own in set(team) & self._bots.keys():
                bot = self._bots[own]
                self._bots[own] = replace(bot, pending_games=bot.pending_games + 2 * pairs)
            for own, other in () if is_over else product(set(team), others):
                if own in self._bots and other in self._bots:
                    self._unplayed[self._bots[own].id][self._bots[other].id] += pairs

    def make_matches(self) -> int:
        """How many: one, three for a table of drawn partners, or none."""
        bots, shares = list(self._bots.values()), self._shares
        choose = pairing.choose_newcomer if shares.for_a_rank else pairing.choose_subject
        subject = choose(bots, shares.by_owner)
        if subject is None:
            return 0
        subject = with_a_guess(subject)
        played = games_by_opponent(subject.id) + self._unplayed[subject.id]
        # A class's games against each house bot come after the rank, since some of those are slow.
        owes = self.ladder.club_id is not None and not (subject.is_house or subject.provisional)
        due = [bot for bot in bots if owes and bot.is_house and played[bot.id] < HOUSE_GAMES]
        make = self._make_table if self.ladder.is_drawn else self._make_match
        made = make(subject, bots, played, due)
        for match in made:
            shares.add(match)
            self._note([version.pk for version in match.versions], match.pairs)
        return len(made)

    def _make_match(
        self,
        subject: pairing.Contender,
        bots: Sequence[pairing.Contender],
        played: Counter[int],
        due: Sequence[pairing.Contender],
    ) -> list[Match]:
        opponent = next(iter(due), None) or pairing.choose_opponent(subject, bots, played)
        if opponent is None:
            return []
        pairs = pairing.choose_pairs(subject, opponent)
        if due:
            pairs = min(pairs, HOUSE_GAMES // 2)
        match = create_match(
            self.ladder,
            one_against_one(*self._versions([subject, opponent])),
            pairs,
            sponsor_id=subject.owner,
            seconds=pairing.START_SECONDS + pairs * pairing.seconds_a_pair(subject, opponent),
            for_a_rank=self._shares.for_a_rank,
        )
        return [match]

    def _make_table(
        self,
        subject: pairing.Contender,
        bots: Sequence[pairing.Contender],
        played: Counter[int],
        due: Sequence[pairing.Contender],
    ) -> list[Match]:
        table = drawn.choose_table(subject, bots, played, [bot.id for bot in due])
        if table is None or len({bot.id for bot in table}) < 2:
            return []
        pairs = drawn.pairs_for(table)
        return create_table(
            self.ladder,
            self._versions(table),
            pairs,
            sponsor_id=subject.owner,
            seconds=pairing.START_SECONDS + pairs * drawn.seconds_a_pair_at(table),
            for_a_rank=self._shares.for_a_rank,
        )

    def _versions(self, bots: Sequence[pairing.Contender]) -> list[Version]:
        ids = [self._version_of[bot.id] for bot in bots]
        found = Version.objects.select_related("bot__owner").in_bulk(ids)
        return [found[pk] for pk in ids]
