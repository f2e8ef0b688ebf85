"""A tournament as it stands: its fixtures, its standings, its progress and its results."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile

from django.db.models import Prefetch, prefetch_related_objects

from spades_arena.stats.pairings.schedule import EntrantScore, Schedule
from spades_arena.stats.ratings.fit import fit
from spades_arena.stats.tallies import Tally

from ..models.bots import Version
from ..models.jobs import UNFINISHED, JobStatus
from ..models.matches import Match, with_lineups
from ..models.tournaments import Entrant, Fixture, Tournament, TournamentStatus
from .access import Visitor, is_staff
from .estimates import Estimate, estimates
from .exports import Export, Row, absent_rows, house_cells, result_row
from .members import absent_members
from .seeds import choose_field


@dataclass(frozen=True)
class StandingsRow:
    entrant: Entrant
    score: EntrantScore


def revealed_fixtures(tournament: Tournament) -> list[Fixture]:
    """In order, and as far as they are decided."""
    fixtures, last = tournament.fixtures.order_by("round", "slot"), tournament.revealed_rounds
    revealed = fixtures if last is None else fixtures.filter(round__lte=last)
    return list(takewhile(lambda fixture: fixture.decided, revealed))


class TournamentReport:
    """With `shown`, it is as the tournament stood after that many of its fixtures."""

    def __init__(self, tournament: Tournament, shown: int | None = None) -> None:
        self.tournament, self.shown = tournament, shown

    @classmethod
    def seen_by(cls, visitor: Visitor, tournament: Tournament) -> "TournamentReport":
        is_masked = tournament.hidden and not is_staff(visitor)
        return cls(tournament, len(revealed_fixtures(tournament)) if is_masked else None)

    @property
    def is_masked(self) -> bool:
        return self.shown is not None

    @property
    def is_over(self) -> bool:
        return self.tournament.status == TournamentStatus.FINISHED and not self.is_masked

    @cached_property
    def field(self) -> dict[int, Entrant]:
        """By seed. Empty before the start."""
        seeded = self.tournament.entrants.exclude(seed=None).order_by("seed")
        return {e.seed or 0: e for e in seeded.select_related("bot__owner", "version__bot__owner")}

    @cached_property
    def entrants(self) -> list[Entrant]:
        """Before the start, the field as it would be if the deadline were now."""
        return list(self.field.values()) or choose_field(self.tournament)

    @cached_property
    def schedule(self) -> Schedule | None:
        return self.tournament.schedule(len(self.field)) if self.field else None

    @cached_property
    def fixtures(self) -> list[Fixture]:
        matches = Match.objects.only("fixture", "status", "replay").order_by("pk")
        fixtures = self.tournament.fixtures.order_by("round", "slot")
        if self.shown is None:
            return list(fixtures.prefetch_related(Prefetch("matches", matches)))
        # Who meets whom in the next round follows from what is shown. Nothing else of it does.
        found = list(fixtures)
        known, rest = found[: self.shown], found[self.shown :]
        coming = [each for each in rest if each.round == rest[0].round]
        for each in coming:
            each.decided, each.wins, each.draws, each.losses, each.absent = False, 0, 0, 0, []
        prefetch_related_objects(known, Prefetch("matches", matches))
        prefetch_related_objects(coming, Prefetch("matches", matches.none()))
        return known + coming

    @cached_property
    def standings(self) -> list[StandingsRow]:
        """A disqualified bot comes last, whatever it had won."""
        results = [fixture.result for fixture in self.fixtures if fixture.decided]
        rows = self.schedule.standings(results) if self.schedule else []
        rows.sort(key=lambda row: self.field[row.seed].bot.disqualified)
        return [
            StandingsRow(self.field[row.seed], replace(row, rank=n))
            for n, row in enumerate(rows, 1)
        ]

    @cached_property
    def progress(self) -> dict[str, int]:
        """A knockout may need one fixture fewer than the most."""
        is_over, waiting = self.is_over, self.tournament.matches.filter(status__in=UNFINISHED)
        round = max((fixture.round for fixture in self.fixtures), default=0)
        decided = sum(fixture.decided and fixture.second is not None for fixture in self.fixtures)
        return {
            "round": round,
            "rounds": round if is_over or not self.schedule else self.schedule.most_rounds,
            "ties_decided": decided,
            "ties": decided if is_over or not self.schedule else self.schedule.most_fixtures,
            "matches_waiting": 0 if self.is_masked else waiting.count(),
        }

    @cached_property
    def estimates(self) -> list[Estimate]:
        """Until it starts."""
        is_open = self.tournament.status == TournamentStatus.OPEN
        return estimates(self.tournament, self.entrants) if is_open else []

    def export(self) -> Export:
        event, columns = self.tournament, ("seed", "points", "withdrawn")
        absent = self.absent() if event.absent is None else event.absent
        rows = self.results() + absent_rows(absent)
        return Export(event.slug, event, rows, columns, event.finished_at, event.roster)

    def absent(self) -> dict[str, str]:
        playing = {entrant.bot.owner.username for entrant in self.field.values()}
        return absent_members(self.tournament, playing)

    def results(self) -> list[Row]:
        """The ratings come from this tournament's games alone, on the ladders' scale.

        It is the games against `house/textbook` that hold them to that scale.
        """
        finished = self.tournament.matches.filter(status=JobStatus.FINISHED).defer(
            "games", "digest"
        )
        versions = {e.version.pk: e.version for e in self.field.values() if e.version}
        met: dict[tuple[int, int], Tally] = defaultdict(Tally)
        for match in with_lineups(finished).order_by("pk"):
            first, second = match.leaders
            versions.setdefault(second.pk, second)
            met[first.pk, second.pk] += match.tally
            met[second.pk, first.pk] += match.tally.reversed()
        ratings = _ratings(versions, met)
        house = [version for version in versions.values() if version.bot.owner.is_house]
        rows = []
        for line in self.standings:
            version, row = line.entrant.version, line.score
            assert version is not None
            record = Tally(row.wins, row.draws, row.losses)
            rows.append(
                result_row(version, row.rank, *ratings[version.pk], record)
                | {"seed": row.seed, "points": row.points, "withdrawn": line.entrant.is_out}
                | {"status": _status(line.entrant), "anchor": version.is_anchor}
                | house_cells({str(h.bot): met.get((version.pk, h.pk), Tally()) for h in house})
            )
        return rows


def _status(entrant: Entrant) -> str:
    if entrant.bot.disqualified:
        return "disqualified"
    return "withdrawn" if entrant.is_out else "played"


def _ratings(
    versions: dict[int, Version], met: dict[tuple[int, int], Tally]
) -> dict[int, tuple[float, float]]:
    """Each version's Elo and margin."""

    def is_rated(a: Version, b: Version) -> bool:
        return a.bot.is_rival_of(b.bot) and not (a.bot.disqualified or b.bot.disqualified)

    rows = [
        (a, b, tally.wins, tally.draws, tally.losses, *tally.samples)
        for (a, b), tally in met.items()
        if a < b and is_rated(versions[a], versions[b])
    ]
    fitted = fit(versions, rows, next((pk for pk, v in versions.items() if v.is_anchor), None))
    return {
        pk: (float(elo), float(margin))
        for pk, elo, margin in zip(fitted.ids, fitted.elo, fitted.margins, strict=True)
    }
